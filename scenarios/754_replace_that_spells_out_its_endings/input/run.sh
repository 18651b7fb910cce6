cd /srv
ls
