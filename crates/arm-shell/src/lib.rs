//! Works out what the exit status of a shell line proves.
