- name: nightly-backup
  retries: 3
- name: weekly-report
  enabled: false
