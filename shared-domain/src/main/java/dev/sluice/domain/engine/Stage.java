package dev.sluice.domain.engine;

import dev.sluice.domain.json.LowerCaseCode;

/** Where on its way a record failed. Failure logs and their activity names hold the code. */
public enum Stage implements LowerCaseCode {
    READ,
    REPAIR,
    PREPARE,
    SCHEMA,
    BRANCH,
    TRANSFORM,
    DELIVER
}
