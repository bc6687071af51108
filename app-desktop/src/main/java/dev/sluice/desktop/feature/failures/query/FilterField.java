package dev.sluice.desktop.feature.failures.query;

import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.domain.failure.Selection;

/** A field by which failures can be filtered. A filter on one is shown as a chip. */
public enum FilterField {
    CAUSE,
    STEP,
    FILE,
    RUN,
    MESSAGE;

    /** The value of a field: {@code id} is sent to the runtime, and {@code label} is shown. */
    public record FilterValue(String id, String label) {}

    public String label() {
        return Formats.title(this);
    }

    Selection narrow(Selection selection, String id) {
        return switch (this) {
            case CAUSE -> selection.withCause(id);
            case STEP -> selection.withStep(id);
            case FILE -> selection.withFile(id);
            case RUN -> selection.withRunId(id);
            case MESSAGE -> selection.withMessageId(id);
        };
    }
}
