package dev.sluice.domain.failure;

import dev.sluice.domain.json.LowerCaseCode;

/** The status of a failure. It is kept in the index, because logs never change. */
public enum FailureStatus implements LowerCaseCode {
    OPEN,
    /** A replay has claimed the record and is sending it now. */
    REPLAYING,
    RESOLVED,
    ARCHIVED
}
