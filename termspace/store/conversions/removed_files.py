"""For the migration of removed files: 0.2 left their sentences in the builds that had read them."""

from typing import Any

from psycopg import Connection

from termspace.store.builds.erasing import erase_from_builds

# A job that was stopped may have published a build without recording it. An upload that is newer than the builds, or
# that no job has read, only has the name of the file that they read.
_CORPORA_OF_JOBS = """
WITH read AS (
    SELECT space, corpus, array_agg(DISTINCT id) AS builds, array_agg(DISTINCT file ->> 'name') AS files,
        max(created_at) AS built_at
    FROM builds b, json_array_elements(summary -> 'files') AS file
    WHERE corpus IS NOT NULL AND EXISTS (
        SELECT FROM build_jobs j
        WHERE j.space = b.space AND j.created_at < b.created_at AND (j.build IS NULL OR j.build >= b.id)
    )
    GROUP BY space, corpus
)
SELECT corpus, builds, files,
    ARRAY(SELECT name FROM uploads u WHERE u.space = read.space AND uploaded_at < built_at AND words IS NOT NULL)
FROM read
"""


def erase_removed_files(connection: Connection[Any]) -> None:
    for corpus, builds, files, remaining in connection.execute(_CORPORA_OF_JOBS).fetchall():
        erase_from_builds(connection, corpus, builds, files, set(files) - set(remaining))
