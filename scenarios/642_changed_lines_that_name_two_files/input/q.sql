-- q.sql
SELECT 1;
