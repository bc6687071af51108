package dev.sluice.domain.model.value;

import dev.sluice.domain.json.LowerCaseCode;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The direction in which a number or a time is rounded. */
public enum Rounding implements LowerCaseCode {
    /** A half goes away from zero. */
    NEAREST(RoundingMode.HALF_UP),
    DOWN(RoundingMode.FLOOR),
    UP(RoundingMode.CEILING),
    TOWARDS_ZERO(RoundingMode.DOWN);

    private final RoundingMode mode;

    Rounding(RoundingMode mode) {
        this.mode = mode;
    }

    static RoundingMode mode(@Nullable Rounding direction) {
        return (direction == null ? NEAREST : direction).mode;
    }
}
