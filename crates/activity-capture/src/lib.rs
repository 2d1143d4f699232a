//! Records commands in the activity log, as a wrapper or from an agent harness's hooks.
