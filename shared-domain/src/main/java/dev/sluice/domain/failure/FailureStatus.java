package dev.sluice.domain.failure;

import dev.sluice.domain.json.LowerCaseCode;

/** Where a failure stands. It lives in the index, since logs never change. */
public enum FailureStatus implements LowerCaseCode {
    OPEN,
    /** A replay has claimed the record and is sending it now. */
    REPLAYING,
    RESOLVED,
    ARCHIVED
}
