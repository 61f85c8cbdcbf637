BEGIN TRANSACTION;
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('d878a056-0e18-4c9a-b61b-26608518269d','1',1799176629000,1799176629000,'isopleth');
CREATE TABLE dbos_migrations (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "dbos_migrations" VALUES(142);
CREATE TABLE "durable_object_state" (
    "application_name" TEXT NOT NULL,
    "object_name" TEXT NOT NULL,
    "object_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "serialization" TEXT,
    "updated_at" INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY ("application_name", "object_name", "object_id", "key")
);
CREATE TABLE events (
	job INTEGER NOT NULL, 
	sequence INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	message TEXT NOT NULL, 
	done DOUBLE NOT NULL, 
	PRIMARY KEY (job, sequence), 
	FOREIGN KEY(job) REFERENCES jobs (number) ON DELETE CASCADE
);
INSERT INTO "events" VALUES(1,0,'started','Started',0.0);
INSERT INTO "events" VALUES(1,1,'epoch','HV: Exploring',1.27499999999999974464e-01);
INSERT INTO "events" VALUES(1,2,'epoch','HV: Exploring',2.54999999999999948929e-01);
INSERT INTO "events" VALUES(1,3,'epoch','HV: Exploring',0.3825);
INSERT INTO "events" VALUES(1,4,'step','HV: Drawing the atlas',4.43699999999999927791e-01);
INSERT INTO "events" VALUES(1,5,'epoch','HV: Distilling',5.14462499999999933741e-01);
INSERT INTO "events" VALUES(1,6,'epoch','HV: Distilling',5.85224999999999884181e-01);
INSERT INTO "events" VALUES(1,7,'epoch','HV: Distilling',0.6559875);
INSERT INTO "events" VALUES(1,8,'epoch','HV: Distilling',7.26749999999999896083e-01);
INSERT INTO "events" VALUES(1,9,'step','HV: Finishing the maps',0.765);
INSERT INTO "events" VALUES(1,10,'step','HV: Fitting other methods',0.8712);
INSERT INTO "events" VALUES(1,11,'step','HV: Fitting other methods',8.7929999999999985949e-01);
INSERT INTO "events" VALUES(1,12,'step','HV: Fitting other methods',8.87400000000000077626e-01);
INSERT INTO "events" VALUES(1,13,'step','HV: Fitting other methods',0.8955);
INSERT INTO "events" VALUES(1,14,'step','HV: Fitting other methods',8.99999999999999911182e-01);
INSERT INTO "events" VALUES(1,15,'step','HV: Scoring',9.0909090909090906063e-01);
INSERT INTO "events" VALUES(1,16,'succeeded','Finished',1.0);
INSERT INTO "events" VALUES(2,0,'started','Started',0.0);
INSERT INTO "events" VALUES(2,1,'failed','There is no column ''HVV''. Did you mean ''HV''?',0.0);
INSERT INTO "events" VALUES(4,0,'started','Started',0.0);
INSERT INTO "events" VALUES(5,0,'started','Started',0.0);
INSERT INTO "events" VALUES(4,1,'epoch','Round 0',3.33333333333333314829e-01);
INSERT INTO "events" VALUES(5,1,'epoch','Round 0',3.33333333333333314829e-01);
INSERT INTO "events" VALUES(6,0,'cancelled','Cancelled',0.0);
CREATE TABLE "external_objects" (
    "object_key" TEXT NOT NULL,
    "store_id" TEXT NOT NULL,
    "workflow_uuid" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    PRIMARY KEY ("store_id", "object_key")
);
CREATE TABLE format (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT format_pkc PRIMARY KEY (version_num)
);
INSERT INTO "format" VALUES('1');
CREATE TABLE installation (
	id TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "installation" VALUES('6cff4d6b29a1');
CREATE TABLE jobs (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	campaign TEXT NOT NULL, 
	name TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	spec TEXT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	run TEXT NOT NULL, 
	state TEXT NOT NULL, 
	events INTEGER NOT NULL, 
	steps INTEGER NOT NULL, 
	restarts INTEGER NOT NULL, 
	strikes INTEGER NOT NULL, 
	submitted DOUBLE NOT NULL, 
	done DOUBLE NOT NULL, 
	uploads JSON NOT NULL, 
	finished DOUBLE, 
	error TEXT, 
	message TEXT, 
	files JSON, 
	UNIQUE (id), 
	UNIQUE (run)
);
INSERT INTO "jobs" VALUES(1,'4746be237471c9ba10ffe732','alice','','fitted','fit','{"effort":0.05,"time_limit":null,"operators":["+","-","*","/","square","sqrt","log","exp"],"max_mentions":20,"require":[],"forbid":[],"start_formulas":[],"fixed_formulas":[],"units":{},"surface":"smooth","sheet":null,"formula":null,"basis":null,"balance":null,"input":[],"also_input":[],"ignore":[],"group":[],"task":null,"descriptors":"all","text":[],"text_as":"quantities","text_model":"Xenova/all-MiniLM-L6-v2","kind":"fit","target":["HV"],"minimise":[],"seed":3,"folds":2,"select":null,"report":false}','cafa130db3d4a439b815d1251b890d4b758937c86e0df75b9382f3cb4fa7c19b','ac6d52755fe64264a867dac4b85df988','succeeded',17,15,0,0,1.79917661467061686521e+09,1.0,'{"table": ["table.parquet", "uploads/ec3bb5e41e5941299e1556b5a2fdda5d-067c7a65e3cb64e293e2e6aee1e324380dd4d262081f8b924f0ebc697c22d8a7"]}',1.79917664666097640996e+09,NULL,NULL,'{"model.json": "results/ac6d52755fe64264a867dac4b85df988-ff928e77f6db26b7c1daf0ba8b38dd2a273be091b6819da0b6564b678a835b11", "summary.json": "results/ac6d52755fe64264a867dac4b85df988-d2d9c4418c24f319d953798db8f8ad46af9c7cad742c0d7741926009f9dcfa6f"}');
INSERT INTO "jobs" VALUES(2,'c961adc9be5bac6634adbab9','alice','','misspelt','fit','{"effort":1.0,"time_limit":null,"operators":["+","-","*","/","square","sqrt","log","exp"],"max_mentions":20,"require":[],"forbid":[],"start_formulas":[],"fixed_formulas":[],"units":{},"surface":"smooth","sheet":null,"formula":null,"basis":null,"balance":null,"input":[],"also_input":[],"ignore":[],"group":[],"task":null,"descriptors":"all","text":[],"text_as":"quantities","text_model":"Xenova/all-MiniLM-L6-v2","kind":"fit","target":["HVV"],"minimise":[],"seed":0,"folds":5,"select":null,"report":true}','67170a3ca15f28562525f65ec47f4ee7bf2ccc539c0e97273e56e8cde5daa9dc','44b2a24ef41743b7b1f7dedb17d0697f','failed',2,0,0,0,1.79917664679216480257e+09,0.0,'{"table": ["table.parquet", "uploads/ec3bb5e41e5941299e1556b5a2fdda5d-067c7a65e3cb64e293e2e6aee1e324380dd4d262081f8b924f0ebc697c22d8a7"]}',1.79917664687166547771e+09,'InputError','There is no column ''HVV''. Did you mean ''HV''?','null');
INSERT INTO "jobs" VALUES(3,'d3058facf0d92d89378c901d','bob','unfinished','1','probe','{"kind":"probe","seed":0,"rounds":3,"tasks":1,"padding":0,"isolated":false,"folder":".","at":1,"then":"wait"}','e5005c2b3a7f56e55a9d6cc8cd9d74c15dee249d1e932b80659f294b5304c27d','9b9d12af361943039ad7e4ea84538e23','queued',0,0,0,0,1.79917664692889118192e+09,0.0,'{}',NULL,NULL,NULL,'null');
INSERT INTO "jobs" VALUES(4,'e1ce9d62fdf78cb20b11791e','bob','unfinished','2','probe','{"kind":"probe","seed":1,"rounds":3,"tasks":1,"padding":0,"isolated":false,"folder":".","at":1,"then":"wait"}','599fde8301230cf5856a994d636dc9aad56a36cda7b9385b119aa31cbb466327','4b3b2fddf82b4ad58e693a81b56da17a','running',2,1,0,0,1.79917664692890930176e+09,3.33333333333333314829e-01,'{}',NULL,NULL,NULL,'null');
INSERT INTO "jobs" VALUES(5,'0c2656ae3af6f7df5d6b050e','bob','unfinished','3','probe','{"kind":"probe","seed":2,"rounds":3,"tasks":1,"padding":0,"isolated":false,"folder":".","at":1,"then":"wait"}','b53983c00076fe19098112e9b9a0b14f79f850ff5f5c2b2c7135255db2b39e9c','3c9db72b6d8840ba90453d3d5b4b4a7c','running',2,1,0,0,1.79917664692892384525e+09,3.33333333333333314829e-01,'{}',NULL,NULL,NULL,'null');
INSERT INTO "jobs" VALUES(6,'626c9c9fd25aadd8e02ef376','bob','unfinished','4','probe','{"kind":"probe","seed":3,"rounds":3,"tasks":1,"padding":0,"isolated":false,"folder":".","at":1,"then":"wait"}','1f65244ad356a3c750e585e2e7e0270cc4eae7696ea712c08509314279adba47','4c111defd036451589068d7d475b7879','cancelled',1,0,0,0,1.79917664692893719676e+09,0.0,'{}',1.79917664735144591336e+09,NULL,NULL,'null');
CREATE TABLE notifications (
    message_uuid TEXT NOT NULL DEFAULT (hex(randomblob(16))) PRIMARY KEY,
    destination_uuid TEXT NOT NULL,
    topic TEXT,
    message TEXT NOT NULL,
    created_at_epoch_ms INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000), "serialization" TEXT DEFAULT NULL, "consumed" BOOLEAN NOT NULL DEFAULT FALSE, consumed_by_function_id INTEGER,
    FOREIGN KEY (destination_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE "operation_outputs" (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    function_name TEXT NOT NULL DEFAULT '',
    output TEXT,
    error TEXT,
    child_workflow_id TEXT,
    started_at_epoch_ms INTEGER,
    completed_at_epoch_ms INTEGER,
    serialization TEXT,
    application_name TEXT DEFAULT NULL,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY (workflow_uuid, function_id)
);
INSERT INTO "operation_outputs" VALUES('ac6d52755fe64264a867dac4b85df988',1,'round','"checkpoints/ac6d52755fe64264a867dac4b85df988-1313207c89625e43ca88e2cfdeaee996f9056141045e62059bb841693a6c2f78"',NULL,NULL,1799176630135,1799176643600,'portable_json','isopleth',1799176643000);
INSERT INTO "operation_outputs" VALUES('ac6d52755fe64264a867dac4b85df988',2,'round','"checkpoints/ac6d52755fe64264a867dac4b85df988-bafb8965b4cbc2c5afd4573a04f8fc67fef1fe25045c341dc7a49030342b32a2"',NULL,NULL,1799176643618,1799176643861,'portable_json','isopleth',1799176643000);
INSERT INTO "operation_outputs" VALUES('ac6d52755fe64264a867dac4b85df988',3,'round','"checkpoints/ac6d52755fe64264a867dac4b85df988-7023681fb4f1cfd3292c68f756329f51145408c51e7979f707c616bf3a508840"',NULL,NULL,1799176643887,1799176644168,'portable_json','isopleth',1799176644000);
INSERT INTO "operation_outputs" VALUES('ac6d52755fe64264a867dac4b85df988',4,'round','"checkpoints/ac6d52755fe64264a867dac4b85df988-10a59d41a4a02a342ba20cd2e809b84f2856c0486018e5c6278f821b3f4bb19e"',NULL,NULL,1799176644194,1799176644446,'portable_json','isopleth',1799176644000);
INSERT INTO "operation_outputs" VALUES('ac6d52755fe64264a867dac4b85df988',5,'round','"checkpoints/ac6d52755fe64264a867dac4b85df988-b9a03c1ac0c1083e7c8587a84310d6c12b1b95838dc30772e0eccd97be971963"',NULL,NULL,1799176644498,1799176644669,'portable_json','isopleth',1799176644000);
INSERT INTO "operation_outputs" VALUES('ac6d52755fe64264a867dac4b85df988',6,'round','"checkpoints/ac6d52755fe64264a867dac4b85df988-fda86eed045902c5f123895edcea76e2bdb0dba066387fb8affb838af470d1ac"',NULL,NULL,1799176644686,1799176644795,'portable_json','isopleth',1799176644000);
INSERT INTO "operation_outputs" VALUES('ac6d52755fe64264a867dac4b85df988',7,'round','"checkpoints/ac6d52755fe64264a867dac4b85df988-7ec776fd9375525f457a1ee9276ecee03d8dc2df5217fa19536ca9af62aa92c8"',NULL,NULL,1799176644812,1799176644919,'portable_json','isopleth',1799176644000);
INSERT INTO "operation_outputs" VALUES('ac6d52755fe64264a867dac4b85df988',8,'round','"checkpoints/ac6d52755fe64264a867dac4b85df988-753716bdc04b562d337f772ebe0611cd00be54d6b58596f8c16b470ff8dd4b06"',NULL,NULL,1799176644934,1799176645045,'portable_json','isopleth',1799176645000);
INSERT INTO "operation_outputs" VALUES('ac6d52755fe64264a867dac4b85df988',9,'round','"checkpoints/ac6d52755fe64264a867dac4b85df988-da4fed90920974f1ed24341b8384124307b04192b4282489058935cf1c8b9168"',NULL,NULL,1799176645063,1799176645393,'portable_json','isopleth',1799176645000);
INSERT INTO "operation_outputs" VALUES('ac6d52755fe64264a867dac4b85df988',10,'round','"checkpoints/ac6d52755fe64264a867dac4b85df988-20a0005995a92c2938969fd5c0bd3021fd994be078c84b57c4024bd392d2ed87"',NULL,NULL,1799176645554,1799176645932,'portable_json','isopleth',1799176645000);
INSERT INTO "operation_outputs" VALUES('ac6d52755fe64264a867dac4b85df988',11,'round','"checkpoints/ac6d52755fe64264a867dac4b85df988-dcc531166ccf95731ebade666c4d9b0432b8ffeeb87e6eb7a23d27a145bb4d37"',NULL,NULL,1799176645979,1799176646087,'portable_json','isopleth',1799176646000);
INSERT INTO "operation_outputs" VALUES('ac6d52755fe64264a867dac4b85df988',12,'round','"checkpoints/ac6d52755fe64264a867dac4b85df988-a25c525384e8c39234ea3f542e0493e3d6e290b79d3ec99a4255720c49f368ee"',NULL,NULL,1799176646139,1799176646265,'portable_json','isopleth',1799176646000);
INSERT INTO "operation_outputs" VALUES('ac6d52755fe64264a867dac4b85df988',13,'round','"checkpoints/ac6d52755fe64264a867dac4b85df988-d8d76d55aef2e811664f9dcf98357b4ec7dcef15563d017c6ef7e668a83eedc0"',NULL,NULL,1799176646294,1799176646386,'portable_json','isopleth',1799176646000);
INSERT INTO "operation_outputs" VALUES('ac6d52755fe64264a867dac4b85df988',14,'round','"checkpoints/ac6d52755fe64264a867dac4b85df988-30e3c821bbe84dc481a9701ab37afe8ba8c38d0aa836819f2afb5b148f3e9467"',NULL,NULL,1799176646398,1799176646437,'portable_json','isopleth',1799176646000);
INSERT INTO "operation_outputs" VALUES('ac6d52755fe64264a867dac4b85df988',15,'round','"checkpoints/ac6d52755fe64264a867dac4b85df988-2b62ef1dce7b1bc836994eddcfd34c7902068ea21eb32fb70af31132d6efbcf8"',NULL,NULL,1799176646480,1799176646581,'portable_json','isopleth',1799176646000);
INSERT INTO "operation_outputs" VALUES('3c9db72b6d8840ba90453d3d5b4b4a7c',1,'round','"checkpoints/3c9db72b6d8840ba90453d3d5b4b4a7c-ec7081faf5781ff0dfe6a456a380092991b599560f54996f03322aabe8847fe7"',NULL,NULL,1799176647234,1799176647261,'portable_json','isopleth',1799176647000);
INSERT INTO "operation_outputs" VALUES('4b3b2fddf82b4ad58e693a81b56da17a',1,'round','"checkpoints/4b3b2fddf82b4ad58e693a81b56da17a-789a7962afdd39b8dbd71874aa8fdbdab121eaf5cd662f763e27fff53a6316d4"',NULL,NULL,1799176647232,1799176647279,'portable_json','isopleth',1799176647000);
CREATE TABLE queues (
    queue_id TEXT PRIMARY KEY DEFAULT (hex(randomblob(16))),
    name TEXT NOT NULL UNIQUE,
    concurrency INTEGER,
    worker_concurrency INTEGER,
    rate_limit_max INTEGER,
    rate_limit_period_sec REAL,
    priority_enabled BOOLEAN NOT NULL DEFAULT FALSE,
    partition_queue BOOLEAN NOT NULL DEFAULT FALSE,
    polling_interval_sec REAL NOT NULL DEFAULT 1.0,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL, "partition_concurrency" INTEGER DEFAULT NULL, "partition_worker_concurrency" INTEGER DEFAULT NULL, "partition_rate_limit_max" INTEGER DEFAULT NULL, "partition_rate_limit_period_sec" REAL DEFAULT NULL);
INSERT INTO "queues" VALUES('B2E6616A771517344E3E201824A6A728','single-jobs',NULL,8,NULL,NULL,1,1,0.1,1799176629000,1799176629143,'isopleth',NULL,8,NULL,NULL);
INSERT INTO "queues" VALUES('7A110F2F1D563DE91190B13C1E53E21F','campaigns',NULL,2,NULL,NULL,1,1,0.25,1799176629000,1799176629229,'isopleth',NULL,2,NULL,NULL);
CREATE TABLE streams (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    "offset" INTEGER NOT NULL, function_id INTEGER NOT NULL DEFAULT 0, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key, "offset"),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE uploads (
	owner TEXT NOT NULL, 
	sha256 TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	used DOUBLE NOT NULL, 
	PRIMARY KEY (owner, sha256)
);
INSERT INTO "uploads" VALUES('alice','067c7a65e3cb64e293e2e6aee1e324380dd4d262081f8b924f0ebc697c22d8a7','uploads/ec3bb5e41e5941299e1556b5a2fdda5d-067c7a65e3cb64e293e2e6aee1e324380dd4d262081f8b924f0ebc697c22d8a7',1.79917664679172396662e+09);
CREATE TABLE workers (
	id TEXT NOT NULL, 
	beats BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "workers" VALUES('vm-2041cb7b',4);
CREATE TABLE workflow_events (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events_history (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, function_id, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid)
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_input (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    inputs TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_input" VALUES('ac6d52755fe64264a867dac4b85df988','{"namedArgs":{},"positionalArgs":["ac6d52755fe64264a867dac4b85df988"]}',1799176614000);
INSERT INTO "workflow_input" VALUES('44b2a24ef41743b7b1f7dedb17d0697f','{"namedArgs":{},"positionalArgs":["44b2a24ef41743b7b1f7dedb17d0697f"]}',1799176646000);
INSERT INTO "workflow_input" VALUES('9b9d12af361943039ad7e4ea84538e23','{"namedArgs":{},"positionalArgs":["9b9d12af361943039ad7e4ea84538e23"]}',1799176646000);
INSERT INTO "workflow_input" VALUES('4b3b2fddf82b4ad58e693a81b56da17a','{"namedArgs":{},"positionalArgs":["4b3b2fddf82b4ad58e693a81b56da17a"]}',1799176646000);
INSERT INTO "workflow_input" VALUES('3c9db72b6d8840ba90453d3d5b4b4a7c','{"namedArgs":{},"positionalArgs":["3c9db72b6d8840ba90453d3d5b4b4a7c"]}',1799176646000);
INSERT INTO "workflow_input" VALUES('4c111defd036451589068d7d475b7879','{"namedArgs":{},"positionalArgs":["4c111defd036451589068d7d475b7879"]}',1799176646000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('ac6d52755fe64264a867dac4b85df988','null',NULL,1799176646000);
INSERT INTO "workflow_output" VALUES('44b2a24ef41743b7b1f7dedb17d0697f','null',NULL,1799176646000);
CREATE TABLE workflow_schedules (
    schedule_id TEXT PRIMARY KEY,
    schedule_name TEXT NOT NULL UNIQUE,
    workflow_name TEXT NOT NULL,
    workflow_class_name TEXT,
    schedule TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'ACTIVE',
    context TEXT NOT NULL
, "last_fired_at" TEXT DEFAULT NULL, "automatic_backfill" BOOLEAN NOT NULL DEFAULT FALSE, "cron_timezone" TEXT DEFAULT NULL, "queue_name" TEXT DEFAULT NULL, "application_name" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL, "queue_partition_key" TEXT DEFAULT NULL);
CREATE TABLE workflow_status (
    workflow_uuid TEXT PRIMARY KEY,
    status TEXT,
    name TEXT,
    authenticated_user TEXT,
    assumed_role TEXT,
    authenticated_roles TEXT,
    request TEXT,
    output TEXT,
    error TEXT,
    executor_id TEXT,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    application_version TEXT,
    application_id TEXT,
    class_name TEXT DEFAULT NULL,
    config_name TEXT DEFAULT NULL,
    recovery_attempts INTEGER DEFAULT 0,
    queue_name TEXT,
    workflow_timeout_ms INTEGER,
    workflow_deadline_epoch_ms INTEGER,
    inputs TEXT,
    started_at_epoch_ms INTEGER,
    deduplication_id TEXT,
    priority INTEGER NOT NULL DEFAULT 0
, queue_partition_key TEXT, forked_from TEXT, "owner_xid" TEXT DEFAULT NULL, "parent_workflow_id" TEXT DEFAULT NULL, "serialization" TEXT DEFAULT NULL, "delay_until_epoch_ms" BIGINT DEFAULT NULL, "was_forked_from" BOOLEAN NOT NULL DEFAULT FALSE, "rate_limited" BOOLEAN NOT NULL DEFAULT FALSE, "completed_at" BIGINT, "attributes" TEXT, "schedule_name" TEXT, "debounce_deadline_epoch_ms" BIGINT DEFAULT NULL, "is_debounced" BOOLEAN NOT NULL DEFAULT FALSE, "application_name" TEXT DEFAULT NULL, "creator_xid" TEXT DEFAULT NULL, "suspend_key" TEXT DEFAULT NULL, "archive_pending" BOOLEAN DEFAULT NULL, "result_waiter_ids" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL);
INSERT INTO "workflow_status" VALUES('ac6d52755fe64264a867dac4b85df988','SUCCESS','run_job',NULL,NULL,NULL,NULL,NULL,NULL,'vm-2041cb7b',1799176614000,1799176646000,'1',NULL,NULL,NULL,1,'single-jobs',NULL,NULL,NULL,1799176629000,NULL,0,'alice/',NULL,NULL,NULL,'portable_json',NULL,0,0,1799176646000,'null',NULL,NULL,0,'isopleth','b5f38f76-62e6-4b30-ba49-81517093d1ec',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('44b2a24ef41743b7b1f7dedb17d0697f','SUCCESS','run_job',NULL,NULL,NULL,NULL,NULL,NULL,'vm-2041cb7b',1799176646000,1799176646000,'1',NULL,NULL,NULL,1,'single-jobs',NULL,NULL,NULL,1799176646000,NULL,0,'alice/',NULL,NULL,NULL,'portable_json',NULL,0,0,1799176646000,'null',NULL,NULL,0,'isopleth','0437ea9d-578b-451b-aa2d-0877c043f3aa',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('9b9d12af361943039ad7e4ea84538e23','ENQUEUED','run_job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1799176646000,1799176646000,'1',NULL,NULL,NULL,0,'campaigns',NULL,NULL,NULL,NULL,NULL,0,'bob/unfinished',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'isopleth','04aa6d73-ab77-4c02-ab68-a5767503ba45',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('4b3b2fddf82b4ad58e693a81b56da17a','PENDING','run_job',NULL,NULL,NULL,NULL,NULL,NULL,'vm-2041cb7b',1799176646000,1799176647000,'1',NULL,NULL,NULL,1,'campaigns',NULL,NULL,NULL,1799176647000,NULL,0,'bob/unfinished',NULL,'5a2dd1cf-55d7-42b8-bda8-8ba26018f616',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'isopleth','cc83cec8-3216-4ae0-8d04-faa8476e091c',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('3c9db72b6d8840ba90453d3d5b4b4a7c','PENDING','run_job',NULL,NULL,NULL,NULL,NULL,NULL,'vm-2041cb7b',1799176646000,1799176647000,'1',NULL,NULL,NULL,1,'campaigns',NULL,NULL,NULL,1799176647000,NULL,0,'bob/unfinished',NULL,'5a2dd1cf-55d7-42b8-bda8-8ba26018f616',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'isopleth','c7ad825d-827a-4ff6-803b-9e2101875cb1',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('4c111defd036451589068d7d475b7879','CANCELLED','run_job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1799176646000,1799176647000,'1',NULL,NULL,NULL,0,'campaigns',NULL,NULL,NULL,NULL,NULL,0,'bob/unfinished',NULL,NULL,NULL,'portable_json',NULL,0,0,1799176647000,'null',NULL,NULL,0,'isopleth','f969388b-8dd9-4819-8ae8-b4d258687cfa',NULL,NULL,NULL,NULL,NULL);
CREATE INDEX jobs_by_owner ON jobs (owner, number);
CREATE INDEX jobs_by_campaign ON jobs (owner, campaign, number);
CREATE INDEX jobs_by_state ON jobs (state, owner);
CREATE INDEX workflow_status_created_at_index ON workflow_status (created_at);
CREATE INDEX idx_workflow_topic ON notifications (destination_uuid, topic);
CREATE INDEX "idx_workflow_status_delayed" ON "workflow_status" ("delay_until_epoch_ms") WHERE status = 'DELAYED';
CREATE INDEX "idx_workflow_status_forked_from" ON "workflow_status" ("forked_from") WHERE "forked_from" IS NOT NULL;
CREATE INDEX "idx_workflow_status_parent_workflow_id" ON "workflow_status" ("parent_workflow_id") WHERE "parent_workflow_id" IS NOT NULL;
CREATE UNIQUE INDEX "uq_workflow_status_dedup_id" ON "workflow_status" ("queue_name", "deduplication_id") WHERE "deduplication_id" IS NOT NULL;
CREATE INDEX "idx_workflow_status_pending" ON "workflow_status" ("created_at") WHERE "status" = 'PENDING';
CREATE INDEX "idx_workflow_status_failed" ON "workflow_status" ("status", "created_at") WHERE "status" IN ('ERROR', 'CANCELLED', 'MAX_RECOVERY_ATTEMPTS_EXCEEDED');
CREATE INDEX "idx_workflow_status_rate_limited" ON "workflow_status" ("queue_name", "started_at_epoch_ms") WHERE "rate_limited" = TRUE;
CREATE INDEX "idx_workflow_status_completed_at" ON "workflow_status" ("completed_at") WHERE "completed_at" IS NOT NULL;
CREATE INDEX "idx_workflow_status_started_at" ON "workflow_status" ("started_at_epoch_ms") WHERE "started_at_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_workflow_status_schedule_name" ON "workflow_status" ("schedule_name") WHERE "schedule_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_owner_version"
    ON application_versions ("application_name", "version_name")
    WHERE "application_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_unclaimed_version"
    ON application_versions ("version_name")
    WHERE "application_name" IS NULL;
CREATE INDEX idx_workflow_input_retention
    ON workflow_input (retention_timestamp);
CREATE INDEX idx_workflow_output_retention
    ON workflow_output (retention_timestamp);
CREATE INDEX idx_operation_outputs_retention
    ON operation_outputs (retention_timestamp);
CREATE INDEX "idx_workflow_status_in_flight_v2" ON "workflow_status" ("queue_name", "status", "priority", "created_at", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING');
CREATE INDEX "idx_workflow_status_partition_dequeue_v3" ON "workflow_status" ("queue_name", "status", "queue_partition_key", "priority", "created_at", "workflow_uuid", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING') AND "queue_partition_key" IS NOT NULL;
CREATE INDEX "idx_operation_outputs_completed_at_function_name_v2" ON "operation_outputs" ("completed_at_epoch_ms", "function_name", "application_name");
CREATE INDEX "idx_application_versions_timestamp" ON "application_versions" ("version_timestamp" DESC);
CREATE INDEX "idx_application_versions_owner_timestamp" ON "application_versions" ("application_name", "version_timestamp" DESC);
CREATE INDEX "idx_workflow_status_suspended" ON "workflow_status" ("delay_until_epoch_ms") WHERE "status" = 'SUSPENDED';
CREATE INDEX "idx_workflow_status_deadline_v2" ON "workflow_status" ("workflow_deadline_epoch_ms") WHERE "status" IN ('ENQUEUED', 'PENDING', 'DELAYED', 'SUSPENDED') AND "workflow_deadline_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_external_objects_store_created_at" ON "external_objects" ("store_id", "created_at");
CREATE INDEX "idx_workflow_status_archive_pending" ON "workflow_status" ("application_name", "completed_at", "workflow_uuid") WHERE "archive_pending" IS TRUE;
CREATE INDEX "idx_workflow_status_object" ON "workflow_status" ("object_name", "created_at", "application_name") WHERE "object_name" IS NOT NULL;
CREATE INDEX "idx_workflow_status_object_id" ON "workflow_status" ("object_id", "created_at", "application_name") WHERE "object_id" IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('jobs',6);
COMMIT;