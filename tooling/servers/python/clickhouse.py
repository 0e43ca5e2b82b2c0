"""ClickHouse's HTTP interface on loopback, in front of chDB, which is the real engine but cannot listen.

Usage: clickhouse.py PORT PASSWORD. The data goes into the working folder. Every account has that one password.
"""

import base64
import os
import select
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import chdb

PORT, PASSWORD = int(sys.argv[1]), sys.argv[2]
EXCEPTION_TAG = "dqtestexceptions"
SHARD = f"<shard><replica><host>127.0.0.1</host><port>{PORT}</port></replica></shard>"

# A shard on `tcp_port` is read within the process.
CONFIG = f"""<clickhouse>
  <send_crash_reports><enabled>false</enabled><send_logical_errors>false</send_logical_errors></send_crash_reports>
  <tcp_port>{PORT}</tcp_port>
  <remote_servers><one_shard>{SHARD}</one_shard><two_shards>{SHARD}{SHARD}</two_shards></remote_servers>
  <user_directories><users_xml><path>{os.getcwd()}/users.xml</path></users_xml><memory/></user_directories>
  <access_control_improvements><allow_impersonate_user>true</allow_impersonate_user></access_control_improvements>
</clickhouse>"""
USERS = """<clickhouse>
  <profiles><default/></profiles>
  <users><default><password/><profile>default</profile><access_management>1</access_management></default></users>
</clickhouse>"""


def connect():
    return chdb.connect(f"{os.getcwd()}/data?config-file={os.getcwd()}/config.xml")


def literal(text):
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def results(session, statement):
    # chDB would repeat a header in each block of a stream.
    if statement.endswith("FORMAT TabSeparated"):
        for block in session.send_query(statement, "TabSeparated"):
            yield block.bytes()
    else:
        yield session.query(statement, "TabSeparated").bytes()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def read_body(self):
        if "Content-Length" in self.headers:
            return self.rfile.read(int(self.headers["Content-Length"]))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return body

    def start(self, status):
        self.send_response(status)
        self.send_header("Transfer-Encoding", "chunked")
        self.send_header("X-ClickHouse-Exception-Tag", EXCEPTION_TAG)
        self.end_headers()

    def send_chunk(self, data):
        self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))

    def set_up(self, session):
        user, password = base64.b64decode(self.headers["Authorization"].split()[1]).decode().split(":", 1)
        if password != PASSWORD:
            raise RuntimeError(f"Code: 516. DB::Exception: {user}: Authentication failed. (AUTHENTICATION_FAILED)")
        if user != "default":
            session.query(f"EXECUTE AS {literal(user)}")
        settings = dict(parse_qsl(urlsplit(self.path).query, keep_blank_values=True))
        settings.pop("query_id", None)
        session.query(f"USE `{settings.pop('database', 'default')}`")
        if settings:
            session.query("SET " + ", ".join(f"{name} = {literal(value)}" for name, value in settings.items()))

    def interrupt_when_client_leaves(self, session, done):
        while not done.wait(0.2):
            if select.select([self.connection], [], [], 0)[0] and not done.is_set():
                session.interrupt()

    def answer(self, session, statement):
        started = False
        try:
            self.set_up(session)
            for data in results(session, statement):
                if not started:
                    self.start(200)
                    started = True
                if data:
                    self.send_chunk(data)
            if not started:
                self.start(200)
        except RuntimeError as error:
            message = f"{error}\n".encode()
            if started:
                tag = EXCEPTION_TAG.encode()
                self.send_chunk(b"\r\n__exception__\r\n%b\r\n%b%d %b\r\n__exception__\r\n" % (tag, message, len(message), tag))
                raise ConnectionAbortedError from error
            self.start(500)
            self.send_chunk(message)

    def do_POST(self):
        statement = self.read_body().decode()
        done = threading.Event()
        with connect() as session:
            threading.Thread(target=self.interrupt_when_client_leaves, args=(session, done), daemon=True).start()
            try:
                self.answer(session, statement)
                done.set()
                self.send_chunk(b"")
            except ConnectionError:
                self.close_connection = True
            finally:
                done.set()


Path("config.xml").write_text(CONFIG)
Path("users.xml").write_text(USERS)
# The engine shuts down with its last session.
with connect():
    ThreadingHTTPServer.request_queue_size = 128
    server = ThreadingHTTPServer(("127.0.0.1", PORT), Handler)
    print("Ready for connections", flush=True)
    server.serve_forever()
