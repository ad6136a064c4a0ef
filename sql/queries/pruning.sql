-- name: unused_parts
NOT EXISTS (SELECT FROM build_parts b WHERE b.part = parts.id)

-- name: indexes_only_of
-- The indexed models that no other build has.
SELECT id FROM models
WHERE approximate AND part NOT IN (SELECT part FROM build_parts WHERE build <> ALL(%(builds)s::integer[]));

-- name: unused_corpora
NOT EXISTS (SELECT FROM builds b WHERE b.corpus = corpora.id)

-- name: unused_passages
NOT EXISTS (SELECT FROM corpus_passages c WHERE c.digest = passages.digest)

-- name: dependent_tables
-- Those whose rows go with this table's: the table, its column, and the column that it refers to.
SELECT child.relname, own.attname, referred.attname
FROM pg_constraint c
JOIN pg_class child ON child.oid = c.conrelid
JOIN pg_attribute own ON (own.attrelid, own.attnum) = (c.conrelid, c.conkey[1])
JOIN pg_attribute referred ON (referred.attrelid, referred.attnum) = (c.confrelid, c.confkey[1])
WHERE c.confrelid = %(table)s::regclass AND c.confdeltype = 'c' AND cardinality(c.conkey) = 1;

-- name: row_places
SELECT ctid::text FROM {table} WHERE {condition} ORDER BY {table}.ctid;

-- name: delete_rows
DELETE FROM {table} WHERE ctid = ANY(%s::tid[]);

-- name: table_pages
-- The table's own, and those of its long values.
SELECT n.nspname, c.relname, pg_relation_size(c.oid) / current_setting('block_size')::integer
FROM pg_class t JOIN pg_class c ON c.oid IN (t.oid, t.reltoastrelid) JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE t.oid = %(table)s::regclass;

-- name: read_pages
SELECT count(*) FROM {table} WHERE ctid >= %s::tid AND ctid < %s::tid;

-- name: log_since_checkpoint
SELECT pg_current_wal_insert_lsn() - redo_lsn FROM pg_control_checkpoint();

-- name: drop_index
DROP INDEX IF EXISTS {index};

-- name: table_size
SELECT pg_total_relation_size(%(table)s::regclass);

-- name: database_size
SELECT pg_database_size(current_database());

-- name: has_vector_index
SELECT EXISTS (
    SELECT FROM pg_index i JOIN pg_class c ON c.oid = i.indexrelid JOIN pg_am a ON a.oid = c.relam
    WHERE i.indrelid = %(table)s::regclass AND a.amname = 'hnsw'
);

-- name: rewrite_table
VACUUM (FULL) {table};

-- name: vacuum_table
VACUUM {table};
