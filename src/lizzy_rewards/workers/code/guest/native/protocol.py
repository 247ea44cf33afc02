"""What the referee and the spawner say to each other, and the files of a job that is sent to a service."""

READY = b"r"
START = b"s"
CLEAR = b"c"
UNTOUCHED = b"u"
TOUCHED = b"t"

LIMITS_FILE = "limits.json"
JOB_FILE = "job.json"
OUTCOME_FILE = "outcome.json"
