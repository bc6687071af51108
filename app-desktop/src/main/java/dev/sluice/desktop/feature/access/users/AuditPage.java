package dev.sluice.desktop.feature.access.users;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.ComboBoxes;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.desktop.ui.control.SearchField;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.AuditApi;
import dev.sluice.domain.api.AuditApi.Entries;
import dev.sluice.domain.api.AuditApi.Entry;
import dev.sluice.domain.api.CatalogApi.Organisation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Who did what, newest first, a page at a time. */
public final class AuditPage {
    private static final int PAGE = 100;
    private static final List<Span> SPANS = List.of(
            new Span("Any time", null),
            new Span("Last hour", Duration.ofHours(1)),
            new Span("Last 24 hours", Duration.ofDays(1)),
            new Span("Last 7 days", Duration.ofDays(7)),
            new Span("Last 30 days", Duration.ofDays(30)));

    private final Workspace workspace;
    private final Loader<Entries> entries;
    private final ComboBox<String> organisation =
            ComboBoxes.of(List.of(""), code -> code.isEmpty() ? "All organisations" : code);
    private final SearchField user = new SearchField();
    private final SearchField action = new SearchField();
    private final ComboBox<Span> span = ComboBoxes.of(SPANS, Span::label);
    private final TableView<Entry> table = new TableView<>();
    private final Label position = Labels.of("", "muted");
    private final Button newer = Buttons.small("Newer", this::newer);
    private final Button older = Buttons.small("Older", this::older);
    private final VBox view;

    /** The {@code after} of each page that lies between the newest and the one in view. */
    private final Deque<String> trail = new ArrayDeque<>();

    private boolean showing;

    private record Span(String label, @Nullable Duration length) {}

    public AuditPage(Workspace workspace) {
        this.workspace = workspace;
        entries = workspace.requests().<Entries>loader().every(Duration.ofSeconds(5));
        organisation.setAccessibleText("Organisation");
        organisation.setPrefWidth(200);
        span.setAccessibleText("Period");
        user.setPromptText("User's whole name");
        action.setPromptText("Action: key, delete, file.upload…");
        action.setPrefWidth(280);
        List.of(organisation.valueProperty(), span.valueProperty(), user.query(), action.query())
                .forEach(filter -> filter.addListener((_, _, _) -> restart()));
        Columns.fill(
                table,
                List.of(
                        Columns.time("Time", Entry::at),
                        Columns.text("User", 150, Entry::user),
                        Columns.fixed(Columns.node("Action", 170, entry -> Labels.of(entry.action(), "mono"))),
                        Columns.text("Subject", 220, entry -> Objects.toString(entry.subject(), "")),
                        Columns.text("Details", 300, AuditPage::details),
                        Columns.fixed(Columns.node("Outcome", 110, AuditPage::outcome))));
        table.setAccessibleText("Audit log");
        table.setOnMouseClicked(click -> {
            if (click.getClickCount() == 2) {
                showChosen();
            }
        });
        table.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                showChosen();
            }
        });
        table.setPlaceholder(
                new Placeholder(
                        Feather.LIST,
                        "No entries",
                        "Sign-ins, changes, uploads, exports, replays and deletions are noted here. If you expect some, widen the filters."));
        var states = new StatePane(table);
        states.watch(entries, "the audit log");
        entries.onValue(this::show);
        VBox.setVgrow(states, Priority.ALWAYS);
        HBox filters = Layouts.row(organisation, user, action, span);
        filters.getStyleClass().add("bar");
        HBox pages = Layouts.row(position, Layouts.spacer(), newer, older);
        pages.getStyleClass().addAll("bar", "bottom");
        view = new VBox(filters, states, pages);
    }

    public Node view() {
        return view;
    }

    public void offer(List<Organisation> managed) {
        Lists.update(
                organisation.getItems(),
                Stream.concat(Stream.of(""), managed.stream().map(Organisation::code))
                        .toList(),
                code -> code);
    }

    public void setShowing(boolean now) {
        showing = now;
        restart();
    }

    private void restart() {
        trail.clear();
        load();
    }

    private void older() {
        entries.value().map(Entries::next).ifPresent(next -> {
            trail.push(next);
            load();
        });
    }

    private void newer() {
        trail.poll();
        load();
    }

    private void load() {
        position.setText("");
        newer.setDisable(trail.isEmpty());
        older.setDisable(true);
        table.getItems().clear();
        if (!showing) {
            entries.clear();
            return;
        }
        Duration length = span.getValue().length();
        var query = new AuditApi.Query(
                given(organisation.getValue()),
                given(user.query().get()),
                given(action.query().get()),
                length == null ? null : Instant.now().minus(length),
                trail.peek(),
                PAGE);
        entries.load(() -> workspace.api().call(AuditApi.LIST, query));
    }

    private void show(Entries page) {
        Lists.update(table, page.entries(), Entry::id);
        long before = (long) trail.size() * PAGE;
        position.setText(
                page.entries().isEmpty()
                        ? ""
                        : "Entries " + Formats.count(before + 1) + " to "
                                + Formats.count(before + page.entries().size()) + ", newest first");
        older.setDisable(page.next() == null);
    }

    private void showChosen() {
        Entry entry = table.getSelectionModel().getSelectedItem();
        if (entry != null) {
            var facts = new PropertyGrid();
            facts.put("Time", Formats.fullTime(entry.at()));
            facts.put("User", entry.user());
            facts.put("From", entry.address());
            facts.put("Subject", entry.subject());
            facts.put("Outcome", outcome(entry));
            entry.details().forEach(facts::putCopyable);
            var sheet = new Sheet(entry.action(), facts);
            sheet.setPrefWidth(600);
            workspace.dialogs().open(sheet);
        }
    }

    private static @Nullable String given(@Nullable String text) {
        return text == null || text.isEmpty() ? null : text.toLowerCase(Locale.ROOT);
    }

    private static String details(Entry entry) {
        return entry.details().entrySet().stream()
                .map(detail -> detail.getKey() + ": " + detail.getValue())
                .collect(Collectors.joining(" · "));
    }

    private static Node outcome(Entry entry) {
        return switch (entry.outcome()) {
            case DONE -> new Badge(Tone.SUCCESS, "Done");
            case DENIED -> new Badge(Tone.DANGER, "Denied");
            case FAILED -> new Badge(Tone.WARNING, "Failed");
            case BEGUN -> new Badge(Tone.NEUTRAL, "Begun");
        };
    }
}
