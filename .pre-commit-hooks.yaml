- id: subshrink-check
  name: subshrink check
  description: Fail if a cue breaks the profile's limits. Loads no model.
  entry: subshrink check
  language: python
  files: (?i)\.(srt|vtt|ass|ssa|sbv|ttml|dfxp|itt|stl|scc)$
  require_serial: true

- id: subshrink-fix
  name: subshrink fix
  description: Fit subtitles to the profile, in place.
  entry: subshrink shrink --in-place
  language: python
  files: (?i)\.(srt|vtt|ass|ssa|sbv|ttml|dfxp|itt|stl|scc)$
  # Every process would load the models again; pass --jobs for more than one.
  require_serial: true
