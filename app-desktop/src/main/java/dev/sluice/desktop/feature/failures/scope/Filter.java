package dev.sluice.desktop.feature.failures.scope;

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

/** All that the user has asked of a pipeline's failures. {@code search} may be empty. */
public record Filter(Standing standing, Period period, String search, Map<Facet, Facet.Pick> picks) {
    public static final Filter OPEN = new Filter(Standing.OPEN, Period.ALWAYS, "", Map.of());

    public Filter {
        picks = Collections.unmodifiableMap(new TreeMap<>(picks));
    }

    /** One message's failures, whatever has become of them. */
    public static Filter ofMessage(String messageId, String label) {
        return OPEN.with(Standing.ANY).with(Facet.MESSAGE, new Facet.Pick(messageId, label));
    }

    /** What another screen asks to see. */
    public static Filter of(Place.Focus focus) {
        Selection selection = focus.selection();
        Filter filter = selection.statuses() == null ? OPEN.with(Standing.ANY) : OPEN;
        Instant from = selection.from();
        return (from == null ? filter : filter.with(new Period.Span(from, selection.to())))
                .with(Facet.CAUSE, pick(selection.cause(), focus))
                .with(Facet.STEP, pick(selection.step(), focus))
                .with(Facet.MESSAGE, pick(selection.messageId(), focus));
    }

    public Filter with(Standing next) {
        return new Filter(next, period, search, picks);
    }

    public Filter with(Period next) {
        return new Filter(standing, next, search, picks);
    }

    /** A null {@code pick} lifts the facet. */
    public Filter with(Facet facet, Facet.@Nullable Pick pick) {
        Map<Facet, Facet.Pick> next = new HashMap<>(picks);
        next.compute(facet, (_, _) -> pick);
        return new Filter(standing, period, search, next);
    }

    public Filter searching(String text) {
        return new Filter(standing, period, text, picks);
    }

    public Filter without(Facet facet) {
        return with(facet, null);
    }

    public Optional<Facet.Pick> pick(Facet facet) {
        return Optional.ofNullable(picks.get(facet));
    }

    /** Only the status is left. */
    public Filter cleared() {
        return OPEN.with(standing);
    }

    /** What still makes sense in another pipeline. */
    public Filter portable() {
        return picks.containsKey(Facet.MESSAGE) ? OPEN : cleared().with(period);
    }

    private static Facet.@Nullable Pick pick(@Nullable String id, Place.Focus focus) {
        return id == null ? null : new Facet.Pick(id, focus.name());
    }

    Selection selection(String pipeline, ZonedDateTime now) {
        Selection selection = Selection.of(pipeline).withStatuses(standing.statuses());
        for (Map.Entry<Facet, Facet.Pick> pick : picks.entrySet()) {
            selection = pick.getKey().narrow(selection, pick.getValue().id());
        }
        return period.narrow(selection.withSearch(search.isEmpty() ? null : search), now);
    }
}
