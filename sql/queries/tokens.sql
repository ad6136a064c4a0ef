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
