--
-- PostgreSQL database dump
--

\restrict H4KtAKAXYfSi9MsunQE0pOTiRrQa0TAaV7wA0JnQbjKLSJhGICe6FSelhOqQ7OH

-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: dbos; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA dbos;


--
-- Name: enqueue_workflow(text, text, json[], json, text, text, text, text, bigint, bigint, text, integer, text, text, text, bigint, text, text, text); Type: FUNCTION; Schema: dbos; Owner: -
--

CREATE FUNCTION dbos.enqueue_workflow(workflow_name text, queue_name text, positional_args json[] DEFAULT ARRAY[]::json[], named_args json DEFAULT '{}'::json, class_name text DEFAULT NULL::text, config_name text DEFAULT NULL::text, workflow_id text DEFAULT NULL::text, app_version text DEFAULT NULL::text, timeout_ms bigint DEFAULT NULL::bigint, deadline_epoch_ms bigint DEFAULT NULL::bigint, deduplication_id text DEFAULT NULL::text, priority integer DEFAULT NULL::integer, queue_partition_key text DEFAULT NULL::text, authenticated_user text DEFAULT NULL::text, authenticated_roles text DEFAULT NULL::text, delay_until_epoch_ms bigint DEFAULT NULL::bigint, application_name text DEFAULT NULL::text, object_name text DEFAULT NULL::text, object_id text DEFAULT NULL::text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_workflow_id TEXT;
    v_serialized_inputs TEXT;
    v_owner_xid TEXT;
    v_recovery_attempts INT4 := 0;
    v_priority INT4;
    v_status TEXT;
BEGIN

    -- Validate required parameters
    IF workflow_name IS NULL OR workflow_name = '' THEN
        RAISE EXCEPTION 'Workflow name cannot be null or empty';
    END IF;
    IF queue_name IS NULL OR queue_name = '' THEN
        RAISE EXCEPTION 'Queue name cannot be null or empty';
    END IF;
    IF named_args IS NOT NULL AND jsonb_typeof(named_args::jsonb) != 'object' THEN
        RAISE EXCEPTION 'Named args must be a JSON object';
    END IF;
    IF workflow_id IS NOT NULL AND workflow_id = '' THEN
        RAISE EXCEPTION 'Workflow ID cannot be an empty string if provided.';
    END IF;
    IF delay_until_epoch_ms IS NOT NULL AND delay_until_epoch_ms < 0 THEN
        RAISE EXCEPTION 'delay_until_epoch_ms must be >= 0';
    END IF;
    IF (object_name IS NULL) != (object_id IS NULL) THEN
        RAISE EXCEPTION 'object_name and object_id must be given together';
    END IF;
    IF object_name = '' OR object_id = '' THEN
        RAISE EXCEPTION 'object_name and object_id cannot be empty strings';
    END IF;
    IF object_name IS NOT NULL AND (class_name IS NOT NULL OR config_name IS NOT NULL) THEN
        RAISE EXCEPTION 'object_name and object_id cannot be combined with class_name or config_name';
    END IF;

    v_workflow_id := COALESCE(workflow_id, gen_random_uuid()::TEXT);
    v_owner_xid := gen_random_uuid()::TEXT;
    v_priority := COALESCE(priority, 0);
    v_serialized_inputs := json_build_object(
        'positionalArgs', positional_args,
        'namedArgs', named_args
    )::TEXT;
    v_status := CASE WHEN delay_until_epoch_ms IS NULL THEN 'ENQUEUED' ELSE 'DELAYED' END;

    INSERT INTO "dbos".workflow_status (
        workflow_uuid, status,
        name, class_name, config_name,
        queue_name, deduplication_id, priority, queue_partition_key,
        application_version,
        recovery_attempts,
        workflow_timeout_ms, workflow_deadline_epoch_ms,
        parent_workflow_id, owner_xid, serialization,
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    ) VALUES (
        v_workflow_id, v_status,
        workflow_name, class_name, config_name,
        queue_name, deduplication_id, v_priority, queue_partition_key,
        app_version,
        v_recovery_attempts,
        timeout_ms, deadline_epoch_ms,
        NULL, v_owner_xid, 'portable_json',
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    )
    ON CONFLICT (workflow_uuid)
    DO UPDATE SET
        updated_at = EXCLUDED.updated_at;

    INSERT INTO "dbos".workflow_input (
        workflow_uuid, inputs
    ) VALUES (
        v_workflow_id, v_serialized_inputs
    )
    ON CONFLICT (workflow_uuid) DO NOTHING;

    RETURN v_workflow_id;

EXCEPTION
    WHEN unique_violation THEN
        RAISE EXCEPTION 'DBOS queue duplicated'
            USING DETAIL = format('Workflow %s with queue %s and deduplication ID %s already exists', v_workflow_id, queue_name, deduplication_id),
                ERRCODE = 'unique_violation';
END;
$$;


--
-- Name: notifications_function(); Type: FUNCTION; Schema: dbos; Owner: -
--

CREATE FUNCTION dbos.notifications_function() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    payload text := NEW.destination_uuid || '::' || NEW.topic;
BEGIN
    PERFORM pg_notify('dbos_notifications_channel', payload);
    RETURN NEW;
END;
$$;


--
-- Name: send_message(text, json, text, text); Type: FUNCTION; Schema: dbos; Owner: -
--

CREATE FUNCTION dbos.send_message(destination_id text, message json, topic text DEFAULT NULL::text, message_id text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_topic TEXT := COALESCE(topic, '__null__topic__');
    v_message_id TEXT := COALESCE(message_id, gen_random_uuid()::TEXT);
BEGIN
    INSERT INTO "dbos".notifications (
        destination_uuid, topic, message, message_uuid, serialization
    ) VALUES (
        destination_id, v_topic, message, v_message_id, 'portable_json'
    )
    ON CONFLICT (message_uuid) DO NOTHING;
    UPDATE "dbos".workflow_status
    -- Status is tested in SET, not WHERE, so the planner cannot scan idx_workflow_status_suspended.
    SET delay_until_epoch_ms = CASE WHEN status = 'SUSPENDED' THEN 0 ELSE delay_until_epoch_ms END
    WHERE workflow_uuid = destination_id
        AND suspend_key = v_topic;
EXCEPTION
    WHEN foreign_key_violation THEN
        RAISE EXCEPTION 'DBOS non-existent workflow'
            USING DETAIL = format('Destination workflow %s does not exist', destination_id),
                ERRCODE = 'foreign_key_violation';
END;
$$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: application_versions; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.application_versions (
    version_id text NOT NULL,
    version_name text NOT NULL,
    version_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text
);


--
-- Name: dbos_migrations; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.dbos_migrations (
    version bigint NOT NULL
);


--
-- Name: durable_object_state; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.durable_object_state (
    application_name text NOT NULL,
    object_name text NOT NULL,
    object_id text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);


--
-- Name: event_dispatch_kv; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.event_dispatch_kv (
    service_name text NOT NULL,
    workflow_fn_name text NOT NULL,
    key text NOT NULL,
    value text,
    update_seq numeric(38,0),
    update_time numeric(38,15)
);


--
-- Name: external_objects; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.external_objects (
    object_key text NOT NULL,
    store_id text NOT NULL,
    workflow_uuid text NOT NULL,
    created_at bigint NOT NULL
);


--
-- Name: notifications; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.notifications (
    message_uuid text DEFAULT gen_random_uuid() NOT NULL,
    destination_uuid text NOT NULL,
    topic text,
    message text NOT NULL,
    created_at_epoch_ms bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    serialization text,
    consumed boolean DEFAULT false NOT NULL,
    consumed_by_function_id integer
);


--
-- Name: operation_outputs; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.operation_outputs (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    function_name text DEFAULT ''::text NOT NULL,
    output text,
    error text,
    child_workflow_id text,
    started_at_epoch_ms bigint,
    completed_at_epoch_ms bigint,
    serialization text,
    application_name text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);


--
-- Name: queues; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.queues (
    queue_id text DEFAULT (gen_random_uuid())::text NOT NULL,
    name text NOT NULL,
    concurrency integer,
    worker_concurrency integer,
    rate_limit_max integer,
    rate_limit_period_sec double precision,
    priority_enabled boolean DEFAULT false NOT NULL,
    partition_queue boolean DEFAULT false NOT NULL,
    polling_interval_sec double precision DEFAULT 1.0 NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text,
    partition_concurrency integer,
    partition_worker_concurrency integer,
    partition_rate_limit_max integer,
    partition_rate_limit_period_sec double precision
);


--
-- Name: streams; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.streams (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    "offset" integer NOT NULL,
    function_id integer DEFAULT 0 NOT NULL,
    serialization text
);


--
-- Name: workflow_events; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.workflow_events (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);


--
-- Name: workflow_events_history; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.workflow_events_history (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);


--
-- Name: workflow_input; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.workflow_input (
    workflow_uuid text NOT NULL,
    inputs text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);


--
-- Name: workflow_output; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.workflow_output (
    workflow_uuid text NOT NULL,
    output text,
    error text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);


--
-- Name: workflow_schedules; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.workflow_schedules (
    schedule_id text NOT NULL,
    schedule_name text NOT NULL,
    workflow_name text NOT NULL,
    workflow_class_name text,
    schedule text NOT NULL,
    status text DEFAULT 'ACTIVE'::text NOT NULL,
    context text NOT NULL,
    last_fired_at text,
    automatic_backfill boolean DEFAULT false NOT NULL,
    cron_timezone text,
    queue_name text,
    application_name text,
    object_name text,
    object_id text,
    queue_partition_key text
);


--
-- Name: workflow_status; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.workflow_status (
    workflow_uuid text NOT NULL,
    status text,
    name text,
    authenticated_user text,
    assumed_role text,
    authenticated_roles text,
    request text,
    output text,
    error text,
    executor_id text,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    application_version text,
    application_id text,
    class_name character varying(255) DEFAULT NULL::character varying,
    config_name character varying(255) DEFAULT NULL::character varying,
    recovery_attempts bigint DEFAULT 0,
    queue_name text,
    workflow_timeout_ms bigint,
    workflow_deadline_epoch_ms bigint,
    inputs text,
    started_at_epoch_ms bigint,
    deduplication_id text,
    priority integer DEFAULT 0 NOT NULL,
    queue_partition_key text,
    forked_from text,
    owner_xid text,
    parent_workflow_id text,
    serialization text,
    delay_until_epoch_ms bigint,
    was_forked_from boolean DEFAULT false NOT NULL,
    rate_limited boolean DEFAULT false NOT NULL,
    completed_at bigint,
    attributes jsonb,
    schedule_name text,
    debounce_deadline_epoch_ms bigint,
    is_debounced boolean DEFAULT false NOT NULL,
    application_name text,
    creator_xid text,
    suspend_key text,
    archive_pending boolean,
    result_waiter_ids text[],
    object_name text,
    object_id text
);


--
-- Name: events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.events (
    job integer NOT NULL,
    sequence integer NOT NULL,
    kind text NOT NULL,
    message text NOT NULL,
    done double precision NOT NULL
);


--
-- Name: format; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.format (
    version_num character varying(32) NOT NULL
);


--
-- Name: installation; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.installation (
    id text NOT NULL
);


--
-- Name: jobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.jobs (
    number integer NOT NULL,
    id text NOT NULL,
    owner text NOT NULL,
    campaign text NOT NULL,
    name text NOT NULL,
    kind text NOT NULL,
    spec text NOT NULL,
    fingerprint text NOT NULL,
    run text NOT NULL,
    state text NOT NULL,
    events integer NOT NULL,
    steps integer NOT NULL,
    restarts integer NOT NULL,
    strikes integer NOT NULL,
    submitted double precision NOT NULL,
    done double precision NOT NULL,
    uploads json NOT NULL,
    finished double precision,
    error text,
    message text,
    files json
);


--
-- Name: jobs_number_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.jobs_number_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: jobs_number_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.jobs_number_seq OWNED BY public.jobs.number;


--
-- Name: uploads; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.uploads (
    owner text NOT NULL,
    sha256 text NOT NULL,
    key text NOT NULL,
    used double precision NOT NULL
);


--
-- Name: workers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workers (
    id text NOT NULL,
    beats bigint NOT NULL
);


--
-- Name: jobs number; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs ALTER COLUMN number SET DEFAULT nextval('public.jobs_number_seq'::regclass);


--
-- Data for Name: application_versions; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.application_versions (version_id, version_name, version_timestamp, created_at, application_name) FROM stdin;
cabbd32a-5be1-4a6a-94df-6e6440174998	1	1799176682534	1799176682534	isopleth
\.


--
-- Data for Name: dbos_migrations; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.dbos_migrations (version) FROM stdin;
142
\.


--
-- Data for Name: durable_object_state; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.durable_object_state (application_name, object_name, object_id, key, value, serialization, updated_at) FROM stdin;
\.


--
-- Data for Name: event_dispatch_kv; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.event_dispatch_kv (service_name, workflow_fn_name, key, value, update_seq, update_time) FROM stdin;
\.


--
-- Data for Name: external_objects; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.external_objects (object_key, store_id, workflow_uuid, created_at) FROM stdin;
\.


--
-- Data for Name: notifications; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.notifications (message_uuid, destination_uuid, topic, message, created_at_epoch_ms, serialization, consumed, consumed_by_function_id) FROM stdin;
\.


--
-- Data for Name: operation_outputs; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.operation_outputs (workflow_uuid, function_id, function_name, output, error, child_workflow_id, started_at_epoch_ms, completed_at_epoch_ms, serialization, application_name, retention_timestamp) FROM stdin;
b41bced58e014f819959b99fcfb1a3d7	1	round	"checkpoints/b41bced58e014f819959b99fcfb1a3d7-1313207c89625e43ca88e2cfdeaee996f9056141045e62059bb841693a6c2f78"	\N	\N	1799176684044	1799176699920	portable_json	isopleth	1799176699923
b41bced58e014f819959b99fcfb1a3d7	2	round	"checkpoints/b41bced58e014f819959b99fcfb1a3d7-bafb8965b4cbc2c5afd4573a04f8fc67fef1fe25045c341dc7a49030342b32a2"	\N	\N	1799176699960	1799176700212	portable_json	isopleth	1799176700215
b41bced58e014f819959b99fcfb1a3d7	3	round	"checkpoints/b41bced58e014f819959b99fcfb1a3d7-7023681fb4f1cfd3292c68f756329f51145408c51e7979f707c616bf3a508840"	\N	\N	1799176700234	1799176700461	portable_json	isopleth	1799176700462
b41bced58e014f819959b99fcfb1a3d7	4	round	"checkpoints/b41bced58e014f819959b99fcfb1a3d7-10a59d41a4a02a342ba20cd2e809b84f2856c0486018e5c6278f821b3f4bb19e"	\N	\N	1799176700489	1799176700683	portable_json	isopleth	1799176700687
b41bced58e014f819959b99fcfb1a3d7	5	round	"checkpoints/b41bced58e014f819959b99fcfb1a3d7-b9a03c1ac0c1083e7c8587a84310d6c12b1b95838dc30772e0eccd97be971963"	\N	\N	1799176700727	1799176700874	portable_json	isopleth	1799176700876
b41bced58e014f819959b99fcfb1a3d7	6	round	"checkpoints/b41bced58e014f819959b99fcfb1a3d7-fda86eed045902c5f123895edcea76e2bdb0dba066387fb8affb838af470d1ac"	\N	\N	1799176700904	1799176701011	portable_json	isopleth	1799176701012
b41bced58e014f819959b99fcfb1a3d7	7	round	"checkpoints/b41bced58e014f819959b99fcfb1a3d7-7ec776fd9375525f457a1ee9276ecee03d8dc2df5217fa19536ca9af62aa92c8"	\N	\N	1799176701034	1799176701138	portable_json	isopleth	1799176701142
b41bced58e014f819959b99fcfb1a3d7	8	round	"checkpoints/b41bced58e014f819959b99fcfb1a3d7-753716bdc04b562d337f772ebe0611cd00be54d6b58596f8c16b470ff8dd4b06"	\N	\N	1799176701154	1799176701273	portable_json	isopleth	1799176701278
b41bced58e014f819959b99fcfb1a3d7	9	round	"checkpoints/b41bced58e014f819959b99fcfb1a3d7-da4fed90920974f1ed24341b8384124307b04192b4282489058935cf1c8b9168"	\N	\N	1799176701292	1799176701593	portable_json	isopleth	1799176701594
b41bced58e014f819959b99fcfb1a3d7	10	round	"checkpoints/b41bced58e014f819959b99fcfb1a3d7-20a0005995a92c2938969fd5c0bd3021fd994be078c84b57c4024bd392d2ed87"	\N	\N	1799176701703	1799176702127	portable_json	isopleth	1799176702128
b41bced58e014f819959b99fcfb1a3d7	11	round	"checkpoints/b41bced58e014f819959b99fcfb1a3d7-dcc531166ccf95731ebade666c4d9b0432b8ffeeb87e6eb7a23d27a145bb4d37"	\N	\N	1799176702174	1799176702313	portable_json	isopleth	1799176702317
b41bced58e014f819959b99fcfb1a3d7	12	round	"checkpoints/b41bced58e014f819959b99fcfb1a3d7-a25c525384e8c39234ea3f542e0493e3d6e290b79d3ec99a4255720c49f368ee"	\N	\N	1799176702357	1799176702453	portable_json	isopleth	1799176702454
b41bced58e014f819959b99fcfb1a3d7	13	round	"checkpoints/b41bced58e014f819959b99fcfb1a3d7-d8d76d55aef2e811664f9dcf98357b4ec7dcef15563d017c6ef7e668a83eedc0"	\N	\N	1799176702501	1799176702625	portable_json	isopleth	1799176702626
b41bced58e014f819959b99fcfb1a3d7	14	round	"checkpoints/b41bced58e014f819959b99fcfb1a3d7-30e3c821bbe84dc481a9701ab37afe8ba8c38d0aa836819f2afb5b148f3e9467"	\N	\N	1799176702650	1799176702678	portable_json	isopleth	1799176702680
b41bced58e014f819959b99fcfb1a3d7	15	round	"checkpoints/b41bced58e014f819959b99fcfb1a3d7-2b62ef1dce7b1bc836994eddcfd34c7902068ea21eb32fb70af31132d6efbcf8"	\N	\N	1799176702717	1799176702800	portable_json	isopleth	1799176702803
2ca32e3c7ac348b2b3e819021c5fb7ed	1	round	"checkpoints/2ca32e3c7ac348b2b3e819021c5fb7ed-7005ea97b793ec3a9b668f7708f9f34f8f0e7f6032832bc695e09a975f1dc85e"	\N	\N	1799176703444	1799176703497	portable_json	isopleth	1799176703503
f89e6947e856430ba391ab59c231f5be	1	round	"checkpoints/f89e6947e856430ba391ab59c231f5be-789a7962afdd39b8dbd71874aa8fdbdab121eaf5cd662f763e27fff53a6316d4"	\N	\N	1799176703450	1799176703508	portable_json	isopleth	1799176703516
\.


--
-- Data for Name: queues; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.queues (queue_id, name, concurrency, worker_concurrency, rate_limit_max, rate_limit_period_sec, priority_enabled, partition_queue, polling_interval_sec, created_at, updated_at, application_name, partition_concurrency, partition_worker_concurrency, partition_rate_limit_max, partition_rate_limit_period_sec) FROM stdin;
0e6af438-bcb0-4f2d-85da-ffa4808452dd	single-jobs	\N	8	\N	\N	t	t	0.1	1799176682307	1799176682277	isopleth	\N	8	\N	\N
96a22de5-202a-4b0b-9e5e-80453ad29c98	campaigns	\N	2	\N	\N	t	t	0.25	1799176682431	1799176682424	isopleth	\N	2	\N	\N
\.


--
-- Data for Name: streams; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.streams (workflow_uuid, key, value, "offset", function_id, serialization) FROM stdin;
\.


--
-- Data for Name: workflow_events; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.workflow_events (workflow_uuid, key, value, serialization) FROM stdin;
\.


--
-- Data for Name: workflow_events_history; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.workflow_events_history (workflow_uuid, function_id, key, value, serialization) FROM stdin;
\.


--
-- Data for Name: workflow_input; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.workflow_input (workflow_uuid, inputs, retention_timestamp) FROM stdin;
b41bced58e014f819959b99fcfb1a3d7	{"namedArgs":{},"positionalArgs":["b41bced58e014f819959b99fcfb1a3d7"]}	1799176661658
90f49e3e494c434a993ad0265b7f6860	{"namedArgs":{},"positionalArgs":["90f49e3e494c434a993ad0265b7f6860"]}	1799176703007
2ca32e3c7ac348b2b3e819021c5fb7ed	{"namedArgs":{},"positionalArgs":["2ca32e3c7ac348b2b3e819021c5fb7ed"]}	1799176703252
f89e6947e856430ba391ab59c231f5be	{"namedArgs":{},"positionalArgs":["f89e6947e856430ba391ab59c231f5be"]}	1799176703257
08f097261d3948f79ae9475c644ae9b5	{"namedArgs":{},"positionalArgs":["08f097261d3948f79ae9475c644ae9b5"]}	1799176703258
8ed5f71cc1aa44d1a98d3707d26452cc	{"namedArgs":{},"positionalArgs":["8ed5f71cc1aa44d1a98d3707d26452cc"]}	1799176703259
\.


--
-- Data for Name: workflow_output; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.workflow_output (workflow_uuid, output, error, retention_timestamp) FROM stdin;
b41bced58e014f819959b99fcfb1a3d7	null	\N	1799176702933
90f49e3e494c434a993ad0265b7f6860	null	\N	1799176703183
\.


--
-- Data for Name: workflow_schedules; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.workflow_schedules (schedule_id, schedule_name, workflow_name, workflow_class_name, schedule, status, context, last_fired_at, automatic_backfill, cron_timezone, queue_name, application_name, object_name, object_id, queue_partition_key) FROM stdin;
\.


--
-- Data for Name: workflow_status; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.workflow_status (workflow_uuid, status, name, authenticated_user, assumed_role, authenticated_roles, request, output, error, executor_id, created_at, updated_at, application_version, application_id, class_name, config_name, recovery_attempts, queue_name, workflow_timeout_ms, workflow_deadline_epoch_ms, inputs, started_at_epoch_ms, deduplication_id, priority, queue_partition_key, forked_from, owner_xid, parent_workflow_id, serialization, delay_until_epoch_ms, was_forked_from, rate_limited, completed_at, attributes, schedule_name, debounce_deadline_epoch_ms, is_debounced, application_name, creator_xid, suspend_key, archive_pending, result_waiter_ids, object_name, object_id) FROM stdin;
b41bced58e014f819959b99fcfb1a3d7	SUCCESS	run_job	\N	\N	\N	\N	\N	\N	vm-4c4e519f	1799176661649	1799176702933	1	\N	\N	\N	1	single-jobs	\N	\N	\N	1799176683036	\N	0	alice/	\N	\N	\N	portable_json	\N	f	f	1799176702933	null	\N	\N	f	isopleth	e3ef0171-155c-4b51-aa1c-577aa5c471c1	\N	\N	\N	\N	\N
90f49e3e494c434a993ad0265b7f6860	SUCCESS	run_job	\N	\N	\N	\N	\N	\N	vm-4c4e519f	1799176703006	1799176703183	1	\N	\N	\N	1	single-jobs	\N	\N	\N	1799176703104	\N	0	alice/	\N	\N	\N	portable_json	\N	f	f	1799176703183	null	\N	\N	f	isopleth	f8592efe-defd-4aa0-8116-2926a47fdc48	\N	\N	\N	\N	\N
08f097261d3948f79ae9475c644ae9b5	ENQUEUED	run_job	\N	\N	\N	\N	\N	\N	\N	1799176703258	1799176703258	1	\N	\N	\N	0	campaigns	\N	\N	\N	\N	\N	0	bob/unfinished	\N	\N	\N	portable_json	\N	f	f	\N	null	\N	\N	f	isopleth	7e4a8bdd-9fe0-4f55-94d6-dbb3aacb2c76	\N	\N	\N	\N	\N
2ca32e3c7ac348b2b3e819021c5fb7ed	PENDING	run_job	\N	\N	\N	\N	\N	\N	vm-4c4e519f	1799176703251	1799176703400	1	\N	\N	\N	1	campaigns	\N	\N	\N	1799176703400	\N	0	bob/unfinished	\N	259b06ff-a0ba-4c0b-b60e-4639d04add69	\N	portable_json	\N	f	f	\N	null	\N	\N	f	isopleth	9efdb0ce-dcd2-426e-98e1-a2755926bacd	\N	\N	\N	\N	\N
f89e6947e856430ba391ab59c231f5be	PENDING	run_job	\N	\N	\N	\N	\N	\N	vm-4c4e519f	1799176703253	1799176703400	1	\N	\N	\N	1	campaigns	\N	\N	\N	1799176703400	\N	0	bob/unfinished	\N	259b06ff-a0ba-4c0b-b60e-4639d04add69	\N	portable_json	\N	f	f	\N	null	\N	\N	f	isopleth	cf5ebc7c-f645-44a3-a172-571206a8aa13	\N	\N	\N	\N	\N
8ed5f71cc1aa44d1a98d3707d26452cc	CANCELLED	run_job	\N	\N	\N	\N	\N	\N	\N	1799176703259	1799176703714	1	\N	\N	\N	0	campaigns	\N	\N	\N	\N	\N	0	bob/unfinished	\N	\N	\N	portable_json	\N	f	f	1799176703714	null	\N	\N	f	isopleth	e0654492-5643-470a-91e6-6612c2abaa97	\N	\N	\N	\N	\N
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (job, sequence, kind, message, done) FROM stdin;
1	0	started	Started	0
1	1	epoch	HV: Exploring	0.12749999999999997
1	2	epoch	HV: Exploring	0.25499999999999995
1	3	epoch	HV: Exploring	0.3825
1	4	step	HV: Drawing the atlas	0.44369999999999993
1	5	epoch	HV: Distilling	0.5144624999999999
1	6	epoch	HV: Distilling	0.5852249999999999
1	7	epoch	HV: Distilling	0.6559875
1	8	epoch	HV: Distilling	0.7267499999999999
1	9	step	HV: Finishing the maps	0.765
1	10	step	HV: Fitting other methods	0.8712
1	11	step	HV: Fitting other methods	0.8792999999999999
1	12	step	HV: Fitting other methods	0.8874000000000001
1	13	step	HV: Fitting other methods	0.8955
1	14	step	HV: Fitting other methods	0.8999999999999999
1	15	step	HV: Scoring	0.9090909090909091
1	16	succeeded	Finished	1
2	0	started	Started	0
2	1	failed	There is no column 'HVV'. Did you mean 'HV'?	0
3	0	started	Started	0
4	0	started	Started	0
3	1	epoch	Round 0	0.3333333333333333
4	1	epoch	Round 0	0.3333333333333333
6	0	cancelled	Cancelled	0
\.


--
-- Data for Name: format; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.format (version_num) FROM stdin;
1
\.


--
-- Data for Name: installation; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.installation (id) FROM stdin;
dc388f4843b8
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.jobs (number, id, owner, campaign, name, kind, spec, fingerprint, run, state, events, steps, restarts, strikes, submitted, done, uploads, finished, error, message, files) FROM stdin;
1	4746be237471c9ba10ffe732	alice		fitted	fit	{"effort":0.05,"time_limit":null,"operators":["+","-","*","/","square","sqrt","log","exp"],"max_mentions":20,"require":[],"forbid":[],"start_formulas":[],"fixed_formulas":[],"units":{},"surface":"smooth","sheet":null,"formula":null,"basis":null,"balance":null,"input":[],"also_input":[],"ignore":[],"group":[],"task":null,"descriptors":"all","text":[],"text_as":"quantities","text_model":"Xenova/all-MiniLM-L6-v2","kind":"fit","target":["HV"],"minimise":[],"seed":3,"folds":2,"select":null,"report":false}	cafa130db3d4a439b815d1251b890d4b758937c86e0df75b9382f3cb4fa7c19b	b41bced58e014f819959b99fcfb1a3d7	succeeded	17	15	0	0	1799176661.6354768	1	{"table": ["table.parquet", "uploads/34331016d5d244a7bb97179b11a31260-067c7a65e3cb64e293e2e6aee1e324380dd4d262081f8b924f0ebc697c22d8a7"]}	1799176702.8846188	\N	\N	{"model.json": "results/b41bced58e014f819959b99fcfb1a3d7-ff928e77f6db26b7c1daf0ba8b38dd2a273be091b6819da0b6564b678a835b11", "summary.json": "results/b41bced58e014f819959b99fcfb1a3d7-d2d9c4418c24f319d953798db8f8ad46af9c7cad742c0d7741926009f9dcfa6f"}
2	c961adc9be5bac6634adbab9	alice		misspelt	fit	{"effort":1.0,"time_limit":null,"operators":["+","-","*","/","square","sqrt","log","exp"],"max_mentions":20,"require":[],"forbid":[],"start_formulas":[],"fixed_formulas":[],"units":{},"surface":"smooth","sheet":null,"formula":null,"basis":null,"balance":null,"input":[],"also_input":[],"ignore":[],"group":[],"task":null,"descriptors":"all","text":[],"text_as":"quantities","text_model":"Xenova/all-MiniLM-L6-v2","kind":"fit","target":["HVV"],"minimise":[],"seed":0,"folds":5,"select":null,"report":true}	67170a3ca15f28562525f65ec47f4ee7bf2ccc539c0e97273e56e8cde5daa9dc	90f49e3e494c434a993ad0265b7f6860	failed	2	0	0	0	1799176702.99909	0	{"table": ["table.parquet", "uploads/34331016d5d244a7bb97179b11a31260-067c7a65e3cb64e293e2e6aee1e324380dd4d262081f8b924f0ebc697c22d8a7"]}	1799176703.1664956	InputError	There is no column 'HVV'. Did you mean 'HV'?	null
3	d3058facf0d92d89378c901d	bob	unfinished	1	probe	{"kind":"probe","seed":0,"rounds":3,"tasks":1,"padding":0,"isolated":false,"folder":".","at":1,"then":"wait"}	e5005c2b3a7f56e55a9d6cc8cd9d74c15dee249d1e932b80659f294b5304c27d	2ca32e3c7ac348b2b3e819021c5fb7ed	running	2	1	0	0	1799176703.245882	0.3333333333333333	{}	\N	\N	\N	null
5	0c2656ae3af6f7df5d6b050e	bob	unfinished	3	probe	{"kind":"probe","seed":2,"rounds":3,"tasks":1,"padding":0,"isolated":false,"folder":".","at":1,"then":"wait"}	b53983c00076fe19098112e9b9a0b14f79f850ff5f5c2b2c7135255db2b39e9c	08f097261d3948f79ae9475c644ae9b5	queued	0	0	0	0	1799176703.245924	0	{}	\N	\N	\N	null
4	e1ce9d62fdf78cb20b11791e	bob	unfinished	2	probe	{"kind":"probe","seed":1,"rounds":3,"tasks":1,"padding":0,"isolated":false,"folder":".","at":1,"then":"wait"}	599fde8301230cf5856a994d636dc9aad56a36cda7b9385b119aa31cbb466327	f89e6947e856430ba391ab59c231f5be	running	2	1	0	0	1799176703.2459068	0.3333333333333333	{}	\N	\N	\N	null
6	626c9c9fd25aadd8e02ef376	bob	unfinished	4	probe	{"kind":"probe","seed":3,"rounds":3,"tasks":1,"padding":0,"isolated":false,"folder":".","at":1,"then":"wait"}	1f65244ad356a3c750e585e2e7e0270cc4eae7696ea712c08509314279adba47	8ed5f71cc1aa44d1a98d3707d26452cc	cancelled	1	0	0	0	1799176703.2459395	0	{}	1799176703.6967447	\N	\N	null
\.


--
-- Data for Name: uploads; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.uploads (owner, sha256, key, used) FROM stdin;
alice	067c7a65e3cb64e293e2e6aee1e324380dd4d262081f8b924f0ebc697c22d8a7	uploads/34331016d5d244a7bb97179b11a31260-067c7a65e3cb64e293e2e6aee1e324380dd4d262081f8b924f0ebc697c22d8a7	1799176702.9979758
\.


--
-- Data for Name: workers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.workers (id, beats) FROM stdin;
vm-4c4e519f	5
\.


--
-- Name: jobs_number_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.jobs_number_seq', 6, true);


--
-- Name: application_versions application_versions_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_pkey PRIMARY KEY (version_id);


--
-- Name: application_versions application_versions_version_name_key; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_version_name_key UNIQUE (version_name);


--
-- Name: dbos_migrations dbos_migrations_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.dbos_migrations
    ADD CONSTRAINT dbos_migrations_pkey PRIMARY KEY (version);


--
-- Name: durable_object_state durable_object_state_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.durable_object_state
    ADD CONSTRAINT durable_object_state_pkey PRIMARY KEY (application_name, object_name, object_id, key);


--
-- Name: event_dispatch_kv event_dispatch_kv_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.event_dispatch_kv
    ADD CONSTRAINT event_dispatch_kv_pkey PRIMARY KEY (service_name, workflow_fn_name, key);


--
-- Name: external_objects external_objects_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.external_objects
    ADD CONSTRAINT external_objects_pkey PRIMARY KEY (store_id, object_key);


--
-- Name: notifications notifications_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (message_uuid);


--
-- Name: operation_outputs operation_outputs_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.operation_outputs
    ADD CONSTRAINT operation_outputs_pkey PRIMARY KEY (workflow_uuid, function_id);


--
-- Name: queues queues_name_key; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_name_key UNIQUE (name);


--
-- Name: queues queues_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_pkey PRIMARY KEY (queue_id);


--
-- Name: streams streams_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (workflow_uuid, key, "offset");


--
-- Name: workflow_events_history workflow_events_history_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_pkey PRIMARY KEY (workflow_uuid, function_id, key);


--
-- Name: workflow_events workflow_events_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_pkey PRIMARY KEY (workflow_uuid, key);


--
-- Name: workflow_input workflow_input_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.workflow_input
    ADD CONSTRAINT workflow_input_pkey PRIMARY KEY (workflow_uuid);


--
-- Name: workflow_output workflow_output_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.workflow_output
    ADD CONSTRAINT workflow_output_pkey PRIMARY KEY (workflow_uuid);


--
-- Name: workflow_schedules workflow_schedules_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_pkey PRIMARY KEY (schedule_id);


--
-- Name: workflow_schedules workflow_schedules_schedule_name_key; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_schedule_name_key UNIQUE (schedule_name);


--
-- Name: workflow_status workflow_status_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.workflow_status
    ADD CONSTRAINT workflow_status_pkey PRIMARY KEY (workflow_uuid);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (job, sequence);


--
-- Name: format format_pkc; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.format
    ADD CONSTRAINT format_pkc PRIMARY KEY (version_num);


--
-- Name: installation installation_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (id);


--
-- Name: jobs jobs_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_id_key UNIQUE (id);


--
-- Name: jobs jobs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (number);


--
-- Name: jobs jobs_run_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_run_key UNIQUE (run);


--
-- Name: uploads uploads_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT uploads_pkey PRIMARY KEY (owner, sha256);


--
-- Name: workers workers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);


--
-- Name: idx_application_versions_owner_timestamp; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_application_versions_owner_timestamp ON dbos.application_versions USING btree (application_name, version_timestamp DESC);


--
-- Name: idx_application_versions_timestamp; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_application_versions_timestamp ON dbos.application_versions USING btree (version_timestamp DESC);


--
-- Name: idx_external_objects_store_created_at; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_external_objects_store_created_at ON dbos.external_objects USING btree (store_id, created_at);


--
-- Name: idx_operation_outputs_completed_at_function_name_v2; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_operation_outputs_completed_at_function_name_v2 ON dbos.operation_outputs USING btree (completed_at_epoch_ms, function_name) INCLUDE (application_name);


--
-- Name: idx_operation_outputs_retention; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_operation_outputs_retention ON dbos.operation_outputs USING btree (retention_timestamp);


--
-- Name: idx_workflow_input_retention; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_input_retention ON dbos.workflow_input USING btree (retention_timestamp);


--
-- Name: idx_workflow_output_retention; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_output_retention ON dbos.workflow_output USING btree (retention_timestamp);


--
-- Name: idx_workflow_status_archive_pending; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_archive_pending ON dbos.workflow_status USING btree (application_name, completed_at, workflow_uuid) WHERE (archive_pending IS TRUE);


--
-- Name: idx_workflow_status_attributes; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_attributes ON dbos.workflow_status USING gin (attributes) WHERE (attributes IS NOT NULL);


--
-- Name: idx_workflow_status_completed_at; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_completed_at ON dbos.workflow_status USING btree (completed_at) WHERE (completed_at IS NOT NULL);


--
-- Name: idx_workflow_status_deadline_v2; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_deadline_v2 ON dbos.workflow_status USING btree (workflow_deadline_epoch_ms) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text, 'DELAYED'::text, 'SUSPENDED'::text])) AND (workflow_deadline_epoch_ms IS NOT NULL));


--
-- Name: idx_workflow_status_delayed; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_delayed ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'DELAYED'::text);


--
-- Name: idx_workflow_status_failed; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_failed ON dbos.workflow_status USING btree (status, created_at) WHERE (status = ANY (ARRAY['ERROR'::text, 'CANCELLED'::text, 'MAX_RECOVERY_ATTEMPTS_EXCEEDED'::text]));


--
-- Name: idx_workflow_status_forked_from; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_forked_from ON dbos.workflow_status USING btree (forked_from) WHERE (forked_from IS NOT NULL);


--
-- Name: idx_workflow_status_in_flight_v2; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_in_flight_v2 ON dbos.workflow_status USING btree (queue_name, status, priority, created_at) INCLUDE (application_name) WHERE (status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text]));


--
-- Name: idx_workflow_status_object; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_object ON dbos.workflow_status USING btree (object_name, created_at) INCLUDE (application_name) WHERE (object_name IS NOT NULL);


--
-- Name: idx_workflow_status_object_id; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_object_id ON dbos.workflow_status USING btree (object_id, created_at) INCLUDE (application_name) WHERE (object_id IS NOT NULL);


--
-- Name: idx_workflow_status_parent_workflow_id; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_parent_workflow_id ON dbos.workflow_status USING btree (parent_workflow_id) WHERE (parent_workflow_id IS NOT NULL);


--
-- Name: idx_workflow_status_partition_dequeue_v3; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_partition_dequeue_v3 ON dbos.workflow_status USING btree (queue_name, status, queue_partition_key, priority, created_at, workflow_uuid) INCLUDE (application_name) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text])) AND (queue_partition_key IS NOT NULL));


--
-- Name: idx_workflow_status_pending; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_pending ON dbos.workflow_status USING btree (created_at) WHERE (status = 'PENDING'::text);


--
-- Name: idx_workflow_status_rate_limited; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_rate_limited ON dbos.workflow_status USING btree (queue_name, started_at_epoch_ms) WHERE (rate_limited = true);


--
-- Name: idx_workflow_status_schedule_name; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_schedule_name ON dbos.workflow_status USING btree (schedule_name) WHERE (schedule_name IS NOT NULL);


--
-- Name: idx_workflow_status_started_at; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_started_at ON dbos.workflow_status USING btree (started_at_epoch_ms) WHERE (started_at_epoch_ms IS NOT NULL);


--
-- Name: idx_workflow_status_suspended; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_suspended ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'SUSPENDED'::text);


--
-- Name: idx_workflow_topic; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_topic ON dbos.notifications USING btree (destination_uuid, topic);


--
-- Name: uq_application_versions_owner_version; Type: INDEX; Schema: dbos; Owner: -
--

CREATE UNIQUE INDEX uq_application_versions_owner_version ON dbos.application_versions USING btree (application_name, version_name) WHERE (application_name IS NOT NULL);


--
-- Name: uq_application_versions_unclaimed_version; Type: INDEX; Schema: dbos; Owner: -
--

CREATE UNIQUE INDEX uq_application_versions_unclaimed_version ON dbos.application_versions USING btree (version_name) WHERE (application_name IS NULL);


--
-- Name: uq_workflow_status_dedup_id; Type: INDEX; Schema: dbos; Owner: -
--

CREATE UNIQUE INDEX uq_workflow_status_dedup_id ON dbos.workflow_status USING btree (queue_name, deduplication_id) WHERE (deduplication_id IS NOT NULL);


--
-- Name: workflow_status_created_at_index; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX workflow_status_created_at_index ON dbos.workflow_status USING btree (created_at);


--
-- Name: jobs_by_campaign; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX jobs_by_campaign ON public.jobs USING btree (owner, campaign, number);


--
-- Name: jobs_by_owner; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX jobs_by_owner ON public.jobs USING btree (owner, number);


--
-- Name: jobs_by_state; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX jobs_by_state ON public.jobs USING btree (state, owner);


--
-- Name: notifications dbos_notifications_trigger; Type: TRIGGER; Schema: dbos; Owner: -
--

CREATE TRIGGER dbos_notifications_trigger AFTER INSERT ON dbos.notifications FOR EACH ROW EXECUTE FUNCTION dbos.notifications_function();


--
-- Name: notifications notifications_destination_uuid_fkey; Type: FK CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_destination_uuid_fkey FOREIGN KEY (destination_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: streams streams_workflow_uuid_fkey; Type: FK CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: workflow_events_history workflow_events_history_workflow_uuid_fkey; Type: FK CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: workflow_events workflow_events_workflow_uuid_fkey; Type: FK CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: events events_job_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_job_fkey FOREIGN KEY (job) REFERENCES public.jobs(number) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--

\unrestrict H4KtAKAXYfSi9MsunQE0pOTiRrQa0TAaV7wA0JnQbjKLSJhGICe6FSelhOqQ7OH

