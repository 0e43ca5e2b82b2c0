conda postgres 'postgresql=18'
conda mysql 'mysql-server=9.6'
debian mariadb-server
debian pgbouncer
debian sqlite3
