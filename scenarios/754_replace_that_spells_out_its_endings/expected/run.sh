cd /srv
ls
