package dev.sluice.domain.model.schema;

import dev.sluice.domain.json.LowerCaseCode;

/** The order of day, month and year in a date that is all digits, such as 03/04/2026. Its code is a format. */
public enum DateOrder implements LowerCaseCode {
    DMY,
    MDY,
    YMD
}
