"""The part of BigQuery's REST API that the connector uses. Everything is in the EU, which a caller must say."""

import re
import time
import uuid
from dataclasses import dataclass
from threading import Lock

from bigquery_sql import Datasets, Result, execute
from serve import Request, serve
from zeta import SqlError

LOCATION = "EU"
ROWS_PER_PAGE = 1000
NAMES_PER_PAGE = 2
SMALLEST_BILL = 10 * 2**20


@dataclass
class Job:
    resource: dict
    # Absent while the job runs.
    outcome: "Result | Failure | None"
    polled: bool = False


class Failure(Exception):
    def __init__(self, status: int, reason: str, message: str) -> None:
        self.status, self.detail = status, {"reason": reason, "message": message}


datasets: Datasets = {}
jobs: dict[str, Job] = {}
# Each session's own copy of the tables, while it is in a transaction.
sessions: dict[str, tuple[Datasets, Datasets] | None] = {}
lock = Lock()


def copy(of: Datasets) -> Datasets:
    return {place: dict(tables) for place, tables in of.items()}


def run(query: dict, project: str, session: str | None, dry: bool) -> Result:
    sql = query["query"]
    if query.get("useLegacySql", True):
        raise SqlError("The emulator has no legacy SQL")
    if session and session not in sessions:
        raise SqlError(f"Session {session} has expired and is no longer available")
    transaction = sessions.get(session)
    if session and sql == "BEGIN TRANSACTION":
        sessions[session] = (copy(datasets), copy(datasets))
    elif transaction and sql == "COMMIT TRANSACTION":
        before, after = transaction
        for place, tables in after.items():
            datasets[place] |= {name: table for name, table in tables.items() if table is not before[place][name]}
        sessions[session] = None
    elif session and sql == "CALL BQ.ABORT_SESSION()":
        del sessions[session]
    elif transaction and re.match("CREATE|DROP|ALTER", sql):
        raise SqlError("DDL statements are not supported in a transaction")
    else:
        if not dry and "FROM" in sql and int(query.get("maximumBytesBilled", SMALLEST_BILL)) < SMALLEST_BILL:
            message = f"Query exceeded limit for bytes billed: {query['maximumBytesBilled']}. {SMALLEST_BILL} or higher required."
            raise Failure(400, "bytesBilledLimitExceeded", message)
        default = query.get("defaultDataset", {"projectId": project, "datasetId": ""})
        return execute(sql, transaction[1] if transaction else datasets, (default["projectId"], default["datasetId"]), dry)
    return Result("SCRIPT")


def bill(query: dict) -> str:
    return str(SMALLEST_BILL if "FROM" in query["query"] else 0)


def statistics(query: dict, facts: dict, cost: str) -> dict:
    """BigQuery hides the cost of a query under a row access policy. Names say which policies apply."""
    if "masking_view" in query["query"]:
        return {"query": {**facts, cost: bill(query)}, "dataMaskingStatistics": {"dataMaskingApplied": True}}
    if "filtered_" in query["query"]:
        return {"query": facts, "rowLevelSecurityStatistics": {"rowLevelSecurityApplied": True}}
    return {"query": {**facts, cost: bill(query)}}


def status(job: Job) -> dict:
    if job.outcome is None:
        return job.resource
    if isinstance(job.outcome, Failure):
        return {**job.resource, "status": {"state": "DONE", "errorResult": job.outcome.detail}}
    billed = statistics(job.resource["configuration"]["query"], {}, "totalBytesBilled")
    return {**job.resource, "status": {"state": "DONE"}, "statistics": job.resource["statistics"] | billed}


def insert(project: str, body: dict) -> dict:
    id, query, dry = body["jobReference"]["jobId"], body["configuration"]["query"], body["configuration"].get("dryRun")
    if id in jobs:
        raise Failure(409, "duplicate", f"Already Exists: Job {project}:{LOCATION}.{id}")
    session = next((pair["value"] for pair in query.get("connectionProperties", [])), None)
    if query.get("createSession"):
        sessions[session := str(uuid.uuid4())] = None
    resource = {
        **body,
        "jobReference": {**body["jobReference"], "location": LOCATION},
        "status": {"state": "RUNNING"},
        "statistics": {"sessionInfo": {"sessionId": session}} if session else {},
    }
    try:
        # The evaluator cannot be interrupted, so a slow statement is only pretended.
        with lock:
            outcome = None if "-- endless" in query["query"] else run(query, project, session, bool(dry))
    except SqlError as error:
        outcome = Failure(400, "invalidQuery", str(error))
    except Failure as failure:
        outcome = failure
    if not dry:
        jobs[id] = Job(resource, outcome)
        return resource
    if isinstance(outcome, Failure):
        raise outcome
    facts = {"statementType": outcome.kind, "schema": {"fields": outcome.fields}}
    return {**resource, "statistics": statistics(query, facts, "totalBytesProcessed")}


def find(id: str, request: Request) -> Job:
    if id not in jobs or request.query.get("location") != LOCATION:
        raise Failure(404, "notFound", f"Not found: Job {id}")
    return jobs[id]


def page(items: list, request: Request, most: int) -> tuple[list, str | None]:
    start = int(request.query.get("pageToken", 0))
    end = start + min(most, int(request.query.get("maxResults", most)))
    return items[start:end], str(end) if end < len(items) else None


def results(job: Job, request: Request) -> dict:
    if job.outcome is None:
        time.sleep(0.1)
    # Every job is unfinished when first asked, as a slow one would be.
    if job.outcome is None or not job.polled:
        job.polled = True
        return {"jobComplete": False}
    if isinstance(job.outcome, Failure):
        raise job.outcome
    if request.query.get("formatOptions.useInt64Timestamp") != "true":
        raise Failure(400, "invalid", "The emulator sends timestamps only as integers")
    fields, everything = job.outcome.fields, job.outcome.rows
    rows, token = page(everything, request, ROWS_PER_PAGE)
    found = {"schema": fields and {"fields": fields}, "totalRows": fields and str(len(everything)), "rows": rows, "pageToken": token}
    return {"jobComplete": True, **{key: value for key, value in found.items() if value}}


def listing(name: str, items: list, request: Request) -> dict:
    some, token = page(items, request, NAMES_PER_PAGE)
    found = {"kind": f"bigquery#{name}List", f"{name}s": some, "nextPageToken": token}
    return {key: value for key, value in found.items() if value}


def type_of(name: str) -> str:
    """A table named `…_view` is shown as a view."""
    return "VIEW" if name.endswith("_view") else "TABLE"


def route(request: Request) -> dict:
    if not request.headers.get("Authorization", "").startswith("Bearer "):
        raise Failure(401, "required", "Request is missing required authentication credential")
    match request.method, request.path[3:]:
        case "POST", [project, "jobs"]:
            return insert(project, request.body)
        case "POST", [_, "jobs", id, "cancel"]:
            job = find(id, request)
            job.outcome = job.outcome or Failure(499, "stopped", "Job execution was cancelled: User requested cancellation")
            return {"job": job.resource}
        case "GET", [_, "jobs", id]:
            return status(find(id, request))
        case "GET", [_, "queries", id]:
            return results(find(id, request), request)
        case "GET", [project, "datasets"]:
            return listing("dataset", [{"datasetReference": {"datasetId": d}} for p, d in list(datasets) if p == project], request)
        case "GET", [project, "datasets", dataset, "tables"] if (project, dataset) in datasets:
            names = sorted(datasets[project, dataset])
            return listing("table", [{"type": type_of(name), "tableReference": {"tableId": name}} for name in names], request)
        case "GET", [project, "datasets", dataset, "tables", name] if name in datasets.get((project, dataset), {}):
            table = datasets[project, dataset][name]
            key = {"tableConstraints": {"primaryKey": {"columns": table.key}}} if table.key else {}
            # Names say which columns have a policy tag, and which tables a row policy.
            fields = [{**each, "policyTags": {"names": ["tag"]}} if each["name"].startswith("masked_") else each for each in table.fields]
            return {"type": type_of(name), "schema": {"fields": fields}, "numRows": str(len(table.rows)), **key}
        case "GET", [_, "datasets", _, "tables", name, "rowAccessPolicies"]:
            # As for Data Viewer, which learns of the policy only from a job.
            if name.startswith("filtered_") and type_of(name) == "TABLE":
                raise Failure(403, "accessDenied", "Permission bigquery.rowAccessPolicies.list denied")
            return {}
    raise Failure(404, "notFound", f"Not found: {'/'.join(request.path[3:])}")


def answer(request: Request) -> tuple[int, dict]:
    try:
        return 200, route(request)
    except Failure as failure:
        return failure.status, {"error": {"code": failure.status, "message": failure.detail["message"], "errors": [failure.detail]}}


serve(answer)
