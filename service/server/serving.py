"""Run the service, in one process or in several, until it is told to stop."""

import gc
import multiprocessing
import os
import signal
import socket
import ssl
import sys
import threading
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from multiprocessing.connection import wait
from multiprocessing.synchronize import Semaphore
from tempfile import TemporaryDirectory

import uvicorn

from service.api import Api
from service.builds.catalogue import Catalogue
from service.builds.mapping import SHARED_FOLDER
from service.observing import SHARED_METRICS, start_logging
from service.options import ServeOptions
from service.server.builder import keeping_a_worker
from service.server.warming import keep_warm
from service.transports.grpc_server import start_grpc
from service.transports.http import web_app
from termspace.base.command import out
from termspace.errors import InvalidInputError, TermspaceError
from termspace.store.database import Database
from termspace.store.tokens import read_tokens

_USUAL_HTTP_PORT = 8642
_GRACE_SECONDS = 10


def serve(options: ServeOptions) -> None:
    _check_certificate(options)
    with Database() as database:
        if not (options.loopback or options.without_tokens or read_tokens(database)):
            raise InvalidInputError(
                f"on {options.host} anyone could read and edit; "
                "make a token with: termspace token create, or pass --without-tokens"
            )
        with (
            _bound(options, options.port, "--port") as probe,
            _http_socket(options) as http,
            keeping_a_worker(database) if options.builds else nullcontext(),
        ):
            options = replace(options, port=probe.getsockname()[1], http_port=http.getsockname()[1])
            probe.close()
            if options.workers == 1:
                _work(database, options, http, partial(_announce, options), [_stop_signal()])
            else:
                _supervise(options, http)


def _work(
    database: Database, options: ServeOptions, http: socket.socket, ready: Callable[[], object], stop: list[int]
) -> None:
    """Serve until one of the file descriptors in `stop` can be read."""
    start_logging(options.log_level)
    catalogue = Catalogue(database, options.megabytes)
    catalogue.start()
    keep_warm(catalogue)
    api, (certificate, key) = Api(catalogue), options.tls or (None, None)
    # The access log is off, since Lexonomy's addresses hold the token.
    web = uvicorn.Server(
        uvicorn.Config(
            web_app(api, options),
            log_config=None,
            access_log=False,
            lifespan="off",
            ssl_certfile=certificate,
            ssl_keyfile=key,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
    )
    web.config.load()  # or its imports would hold up the first calls
    gc.freeze()  # or each full collection would walk every term
    gc.set_threshold(50_000, 50)  # at the defaults, collections take a quarter of an import's time
    server, health = start_grpc(api, options)
    http.listen()
    thread = threading.Thread(target=web.run, args=([http],), daemon=True)
    thread.start()
    ready()
    wait(stop)
    health.enter_graceful_shutdown()
    web.should_exit = True
    server.stop(_GRACE_SECONDS).wait()
    thread.join()
    catalogue.stop()


def _worker(options: ServeOptions, http: socket.socket, ready: Semaphore) -> None:
    stop = [_stop_signal()]
    if parent := multiprocessing.parent_process():
        stop.append(parent.sentinel)
    try:
        with Database() as database:
            _work(database, options, http, ready.release, stop)
    except TermspaceError as error:
        sys.exit(f"error: {error}")


def _supervise(options: ServeOptions, http: socket.socket) -> None:
    """The workers share both ports. One that dies is replaced."""
    spawn, stop = multiprocessing.get_context("spawn"), _stop_signal()  # grpcio does not survive a fork
    ready = spawn.Semaphore(0)

    def started() -> multiprocessing.process.BaseProcess:
        worker = spawn.Process(target=_worker, args=(options, http, ready))
        worker.start()
        return worker

    with TemporaryDirectory() as folder:
        os.environ[SHARED_METRICS] = os.environ[SHARED_FOLDER] = folder
        workers, waiting = [started() for _ in range(options.workers)], options.workers
        try:
            while not wait([stop], 0):
                if wait([worker.sentinel for worker in workers], 0.1) and not wait([stop], 0.1):
                    if waiting > 0:
                        raise TermspaceError("a worker process could not start; its message is above")
                    workers = [worker if worker.is_alive() else started() for worker in workers]
                while ready.acquire(block=False):
                    if (waiting := waiting - 1) == 0:
                        _announce(options)
        finally:
            for worker in workers:
                worker.terminate()
            for worker in workers:
                worker.join()


def _stop_signal() -> int:
    """A pipe, readable after SIGINT or SIGTERM. An Event would sleep through a signal that lands on another thread."""
    readable, writable = os.pipe()
    os.set_blocking(writable, False)
    signal.set_wakeup_fd(writable)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    return readable


def _announce(options: ServeOptions) -> None:
    out.print(f"gRPC: {'tls://' if options.tls else ''}{options.address(options.port)}")
    out.print(f"Workbench: {'https' if options.tls else 'http'}://{options.address(options.http_port or 0)}/")


def _http_socket(options: ServeOptions) -> socket.socket:
    if options.http_port == options.port != 0:
        raise InvalidInputError("--port and --http-port must differ")
    if options.http_port is not None:
        return _bound(options, options.http_port, "--http-port")
    try:
        return _bound(options, _USUAL_HTTP_PORT, "--http-port")
    except InvalidInputError:
        return _bound(options, 0, "--http-port")


def _bound(options: ServeOptions, port: int, flag: str) -> socket.socket:
    """Not yet listening, so that no port opens before the service is ready."""
    bound = socket.socket(socket.AF_INET6 if ":" in options.host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        bound.bind((options.host, port))
    except OSError as error:
        bound.close()
        raise InvalidInputError(
            f"cannot listen on {options.address(port)}: {error.strerror}; choose another {flag}"
        ) from None
    return bound


def _check_certificate(options: ServeOptions) -> None:
    if options.tls:
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(*options.tls, password="")
        except OSError as error:
            raise InvalidInputError(
                f"--tls-cert and --tls-key must be a PEM certificate and its key: {error.strerror}"
            ) from None
