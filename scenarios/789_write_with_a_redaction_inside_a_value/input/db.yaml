url: postgres://app:pear42@db/shop
pool: 4
