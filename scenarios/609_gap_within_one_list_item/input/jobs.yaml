- name: nightly-backup
  retries: 3
  enabled: false
- name: weekly-report
  retries: 5
  enabled: false
