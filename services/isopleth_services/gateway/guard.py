"""What every call goes through: its token, its owner's limits, and the one place where errors become status codes."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import partial
from typing import Any, NoReturn

import grpc
from google.protobuf.message import DecodeError
from prometheus_client import Counter, Histogram

from isopleth.client.wire import CODES, RETRY_AFTER
from isopleth.errors import InputError, IsoplethError, UnavailableError
from isopleth_services.gateway.allowance import Allowance, TooFastError
from isopleth_services.gateway.tokens import Tokens
from isopleth_services.settings import Settings
from isopleth_services.stores import log_outage

OPEN_TO_ALL = "/grpc.health.v1.Health/Check"
LONGEST_DETAILS = 600  # they travel percent-encoded in a header, and clients drop headers above 8 KiB

CALLS = Counter("isopleth_calls", "Calls that have ended.", ["method", "code"])
SECONDS = Histogram("isopleth_call_seconds", "How long calls took.", ["method"])

owner: ContextVar[str] = ContextVar("owner")
log = logging.getLogger(__name__)


class Guard(grpc.ServerInterceptor):
    def __init__(self, tokens: Tokens, settings: Settings) -> None:
        self._tokens = tokens
        limits = settings.max_calls_per_second, settings.max_streams
        self._allowances = {name: Allowance(*limits) for name in tokens.owners}

    def intercept_service(self, continuation: Callable[[Any], Any], details: Any) -> Any:
        handler = continuation(details)
        if handler is None:
            return None
        # To gRPC every call looks like a stream both ways. So nothing is read from a caller before it is admitted.
        method = details.method.rpartition("/")[2]
        answer = (
            partial(_answer_unread, handler)
            if details.method == OPEN_TO_ALL
            else partial(self._answer, method, handler)
        )
        return grpc.stream_stream_rpc_method_handler(answer, response_serializer=handler.response_serializer)

    def _answer(self, method: str, handler: Any, messages: Iterator[bytes], context: Any) -> Iterator[Any]:
        with SECONDS.labels(method).time(), _reporting(method, context):
            owner.set(self._tokens.owner_of(dict(context.invocation_metadata()).get("authorization", "")))
            allowance = self._allowances[owner.get()]
            allowance.spend_call()
            with allowance.stream() if handler.request_streaming or handler.response_streaming else nullcontext():
                yield from _invoke(handler, map(handler.request_deserializer, messages), context)


def _answer_unread(handler: Any, _: Iterator[bytes], context: Any) -> Iterator[Any]:
    yield handler.unary_unary(None, context)


def _invoke(handler: Any, requests: Iterator[Any], context: Any) -> Iterator[Any]:
    request = requests if handler.request_streaming else next(requests, None)
    if request is None:
        raise InputError("The call holds no request.")
    behaviour = handler.unary_unary or handler.unary_stream or handler.stream_unary or handler.stream_stream
    return behaviour(request, context) if handler.response_streaming else iter([behaviour(request, context)])


@contextmanager
def _reporting(method: str, context: Any) -> Iterator[None]:
    try:
        yield
    except grpc.RpcError:
        CALLS.labels(method, "CANCELLED").inc()  # the caller has gone, or gRPC refused a message for its size
        raise
    except DecodeError:
        _refuse(method, context, InputError("The request is malformed."))
    except IsoplethError as error:
        _refuse(method, context, error)
    except Exception:
        log.exception("%s failed", method)
        _refuse(method, context, IsoplethError("The service has a fault. Its log tells more."))
    else:
        CALLS.labels(method, "OK").inc()


def _refuse(method: str, context: Any, error: IsoplethError) -> NoReturn:
    code = next(code for kind, code in CODES.items() if isinstance(error, kind))
    CALLS.labels(method, code.name).inc()
    if isinstance(error, TooFastError):
        context.set_trailing_metadata([(RETRY_AFTER, str(error.milliseconds))])
    elif isinstance(error, UnavailableError):
        log_outage(error)
    raise context.abort(code, str(error)[:LONGEST_DETAILS])
