package dev.sluice.desktop.feature.failures.query;

import dev.sluice.desktop.ui.Place;
import dev.sluice.domain.failure.Selection;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The user's filters on a pipeline's failures. {@code search} may be empty. */
public record FailureFilter(
        StatusFilter status, TimeFilter period, String search, Map<FilterField, FilterField.FilterValue> fields) {
    public static final FailureFilter OPEN = new FailureFilter(StatusFilter.OPEN, TimeFilter.ALWAYS, "", Map.of());

    public FailureFilter {
        fields = Collections.unmodifiableMap(new TreeMap<>(fields));
    }

    /** One message's failures, in any status. */
    public static FailureFilter ofMessage(String messageId, String label) {
        return OPEN.with(StatusFilter.ANY).with(FilterField.MESSAGE, new FilterField.FilterValue(messageId, label));
    }

    /** The filter for a link from another screen. */
    public static FailureFilter of(Place.Focus focus) {
        Selection selection = focus.selection();
        FailureFilter filter = selection.statuses() == null ? OPEN.with(StatusFilter.ANY) : OPEN;
        Instant from = selection.from();
        return (from == null ? filter : filter.with(new TimeFilter.Span(from, selection.to())))
                .with(FilterField.CAUSE, field(selection.cause(), focus))
                .with(FilterField.STEP, field(selection.step(), focus))
                .with(FilterField.MESSAGE, field(selection.messageId(), focus));
    }

    public FailureFilter with(StatusFilter next) {
        return new FailureFilter(next, period, search, fields);
    }

    public FailureFilter with(TimeFilter next) {
        return new FailureFilter(status, next, search, fields);
    }

    /** A null {@code value} removes the filter on the field. */
    public FailureFilter with(FilterField field, FilterField.@Nullable FilterValue value) {
        Map<FilterField, FilterField.FilterValue> next = new HashMap<>(fields);
        next.compute(field, (_, _) -> value);
        return new FailureFilter(status, period, search, next);
    }

    public FailureFilter withSearch(String text) {
        return new FailureFilter(status, period, text, fields);
    }

    public FailureFilter without(FilterField field) {
        return with(field, null);
    }

    public Optional<FilterField.FilterValue> field(FilterField field) {
        return Optional.ofNullable(fields.get(field));
    }

    /** Removes every filter but the status. */
    public FailureFilter cleared() {
        return OPEN.with(status);
    }

    /** Keeps only the status and the period. The filter for one message becomes the default filter. */
    public FailureFilter forAnotherPipeline() {
        return fields.containsKey(FilterField.MESSAGE) ? OPEN : cleared().with(period);
    }

    private static FilterField.@Nullable FilterValue field(@Nullable String id, Place.Focus focus) {
        return id == null ? null : new FilterField.FilterValue(id, focus.name());
    }

    Selection selection(String pipeline, ZonedDateTime now) {
        Selection selection = Selection.of(pipeline).withStatuses(status.statuses());
        for (Map.Entry<FilterField, FilterField.FilterValue> value : fields.entrySet()) {
            selection = value.getKey().narrow(selection, value.getValue().id());
        }
        return period.narrow(selection.withSearch(search.isEmpty() ? null : search), now);
    }
}
