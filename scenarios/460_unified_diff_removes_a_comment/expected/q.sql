++ counter
SELECT 1;
SELECT 3;
