- name: nightly-backup
  retries: 3
  enabled: true
- name: weekly-report
  retries: 5
  enabled: false
