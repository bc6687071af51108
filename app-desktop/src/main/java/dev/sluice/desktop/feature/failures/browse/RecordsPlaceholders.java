package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.feature.failures.query.FailureFilter;
import dev.sluice.desktop.feature.failures.query.FailureQuery;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.feature.failures.query.StatusFilter;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.FailureApi.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** What the table says when a query finds nothing, and the next step that it offers. */
public final class RecordsPlaceholders {
    final ObservableValue<Counts> counts;
    final ObservableValue<Boolean> hasUnreadRows;
    private final QueryViewModel queries;

    /** {@code counts} are those of the pipeline in view. */
    public RecordsPlaceholders(
            QueryViewModel queries, ObservableValue<Counts> counts, ObservableValue<Boolean> hasUnreadRows) {
        this.hasUnreadRows = hasUnreadRows;
        this.queries = queries;
        this.counts = counts;
    }

    Placeholder of(FailureQuery query) {
        FailureFilter filter = query.filter();
        if (hasUnreadRows.getValue()
                && filter.status() == StatusFilter.OPEN
                && counts.getValue().open() == 0) {
            return new Placeholder(
                            Feather.PAUSE_CIRCLE,
                            "Some rows are still unread",
                            "Nothing that has been read is open, but a file is not loaded yet. The strip above has the next step.")
                    .withTone(Tone.WARNING);
        }
        if (!filter.equals(filter.cleared())) {
            return nothingMatches(filter);
        }
        return switch (filter.status()) {
            case OPEN, ANY -> noOpenFailures();
            case REPLAYING ->
                none("Nothing is being replayed", "Records are here only while a replay is sending them.");
            case RESOLVED -> none("No resolved failures", "A failure is resolved when its record passes in a replay.");
            case ARCHIVED -> none("No archived failures", "Archive the failures that need no repair, with a note.");
        };
    }

    private Placeholder nothingMatches(FailureFilter filter) {
        List<Node> buttons = new ArrayList<>();
        buttons.add(Buttons.plain("Clear the filters", () -> queries.change(FailureFilter::cleared)));
        if (filter.status() != StatusFilter.ANY) {
            buttons.add(show("Look in every status", StatusFilter.ANY));
        }
        String kind = filter.status() == StatusFilter.ANY
                ? ""
                : filter.status().label().toLowerCase(Locale.ROOT) + " ";
        return new Placeholder(
                Feather.SEARCH,
                "No " + kind + "failures match",
                filter.search().isEmpty()
                        ? "They may have been resolved or archived."
                        : "Search for a message id, for text in the error or the record, or for $.path = value.",
                buttons.toArray(Node[]::new));
    }

    private Placeholder noOpenFailures() {
        Node[] buttons = Stream.of(StatusFilter.RESOLVED, StatusFilter.ARCHIVED)
                .filter(status -> status.countIn(counts.getValue()) > 0)
                .map(status -> show(
                        "Show " + Formats.count(status.countIn(counts.getValue())) + " "
                                + status.label().toLowerCase(Locale.ROOT),
                        status))
                .toArray(Node[]::new);
        return new Placeholder(
                        Feather.CHECK,
                        "No open failures",
                        "A record that fails in this pipeline appears here, to be repaired and sent again.",
                        buttons)
                .withTone(Tone.SUCCESS);
    }

    private Placeholder none(String title, String hint) {
        return new Placeholder(Feather.INBOX, title, hint, show("Show open failures", StatusFilter.OPEN));
    }

    private Button show(String text, StatusFilter status) {
        return Buttons.plain(text, () -> queries.change(filter -> filter.with(status)));
    }
}
