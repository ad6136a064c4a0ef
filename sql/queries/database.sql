-- name: find_pgvector
SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'vector';

-- name: extend_search_path
SELECT set_config('search_path', current_setting('search_path') || ', ' || %(schema)s, false);

-- name: limit_time
SELECT set_config('statement_timeout', %(milliseconds)s::text, false);

-- name: lock
-- Held until the transaction ends.
SELECT pg_advisory_xact_lock(hashtext('termspace'), hashtext(%(name)s));

-- name: announce_change
-- The payload names the termbase that changed, and is empty for any other change.
SELECT pg_notify('termspace', %(termbase)s);

-- name: listen
LISTEN termspace;

-- name: use_some_disk
-- With the least memory, the series goes to a temporary file of 280 KB. That needs no privilege and logs nothing.
SET LOCAL work_mem = '64kB';
SELECT count(*) FROM generate_series(1, 20000);

-- name: analyse_all
ANALYZE;
