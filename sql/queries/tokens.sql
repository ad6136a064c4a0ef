-- name: add_token
INSERT INTO tokens (digest, name, space, termbase, everything, may_edit)
VALUES (%(digest)s, %(name)s, %(space)s, %(termbase)s, %(everything)s, %(may_edit)s)
ON CONFLICT DO NOTHING
RETURNING 1;

-- name: revoke_token
UPDATE tokens SET revoked_at = now()
WHERE space = %(space)s AND termbase = %(termbase)s AND name = %(name)s AND revoked_at IS NULL
RETURNING 1;

-- name: tokens
SELECT digest, name, space, termbase, everything, may_edit, revoked_at IS NOT NULL FROM tokens
ORDER BY space, termbase, name, created_at;

-- name: token_rows
SELECT to_json(tokens) FROM tokens;

-- name: keep_revocations
-- For a restored backup, from the rows of the database that it replaces. A token that the backup lacks comes along
-- revoked, since a service that never had one admits everyone.
WITH former AS (
    SELECT * FROM json_populate_recordset(NULL::tokens, %(tokens)s)
), revoked AS (
    UPDATE tokens t SET revoked_at = f.revoked_at FROM former f WHERE f.digest = t.digest AND t.revoked_at IS NULL
)
INSERT INTO tokens (digest, name, space, termbase, everything, may_edit, created_at, revoked_at)
SELECT digest, name, space, coalesce(termbase, ''), coalesce(everything, false), may_edit, created_at,
    coalesce(revoked_at, now())
FROM former WHERE digest NOT IN (SELECT digest FROM tokens);

-- name: revoke_all_tokens
UPDATE tokens SET revoked_at = now() WHERE revoked_at IS NULL;
