//! Review bundles, assessments and the gate that rejects bad evidence.
