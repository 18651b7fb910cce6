++ r.sql
SELECT 1;
