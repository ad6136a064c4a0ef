-- Run once, by the superuser. Termspace's own role is an ordinary one.
\getenv password TERMSPACE_PASSWORD
CREATE ROLE termspace LOGIN PASSWORD :'password';
CREATE DATABASE termspace OWNER termspace;
\connect termspace
CREATE EXTENSION vector;
