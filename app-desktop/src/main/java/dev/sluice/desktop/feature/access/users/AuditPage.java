package dev.sluice.desktop.feature.access.users;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Inputs;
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
import dev.sluice.domain.api.AuditApi.Entry;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.CatalogApi.Organisation;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Who did what, newest first, a page at a time. */
public final class AuditPage extends VBox {
    private final AuditViewModel model;

    public AuditPage(Workspace workspace, ObservableValue<Catalog> catalog) {
        model = new AuditViewModel(workspace);
        TableView<Entry> table = Columns.table(
                "Audit log",
                List.of(
                        Columns.time("Time", Entry::at),
                        Columns.text("User", 150, Entry::user),
                        Columns.fixed(Columns.node("Action", 170, entry -> Labels.of(entry.action(), "mono"))),
                        Columns.text("Subject", 220, entry -> Objects.toString(entry.subject(), "")),
                        Columns.text("Details", 300, AuditPage::details),
                        Columns.fixed(Columns.node("Outcome", 110, AuditPage::outcome))));
        Columns.onOpen(table, entry -> workspace.dialogs().open(sheet(entry)));
        String hint =
                "Sign-ins, changes, uploads, exports, replays and deletions are noted here. If you expect some, widen the filters.";
        table.setPlaceholder(new Placeholder(Feather.LIST, "No entries", hint));
        var states = new StatePane(table);
        states.watch(model.entries, "the audit log");
        // Emptying the table while another page loads scrolls it back to the top.
        model.entries.phase().subscribe(phase -> {
            if (phase == Loader.Phase.LOADING) {
                table.getItems().clear();
            }
        });
        model.entries.onValue(page -> Lists.update(table, page.entries(), Entry::id));
        VBox.setVgrow(states, Priority.ALWAYS);
        getChildren().addAll(filters(catalog), states, pager());
    }

    public void setShowing(boolean showing) {
        model.showing.set(showing);
    }

    private Node filters(ObservableValue<Catalog> catalog) {
        ComboBox<String> organisation = Inputs.choice(List.of(""), code -> code.isEmpty() ? "All organisations" : code);
        catalog.subscribe(now -> {
            Stream<String> codes = now.organisations().stream().map(Organisation::code);
            Lists.update(
                    organisation.getItems(), Stream.concat(Stream.of(""), codes).toList(), code -> code);
        });
        ComboBox<AuditViewModel.TimeSpan> span =
                Inputs.choice(AuditViewModel.SPANS, AuditViewModel.TimeSpan::label, model.span);
        var user = new SearchField();
        var action = new SearchField();
        organisation.setAccessibleText("Organisation");
        organisation.setPrefWidth(200);
        span.setAccessibleText("Period");
        user.setPromptText("User's whole name");
        action.setPromptText("Action: key, delete, file.upload…");
        action.setPrefWidth(280);
        model.organisation.bind(organisation.valueProperty());
        model.user.bind(user.query());
        model.action.bind(action.query());
        return Layouts.styled(Layouts.row(organisation, user, action, span), "bar");
    }

    private Node pager() {
        Label position = Labels.of(model.position, "muted");
        Button newer = Buttons.small("Newer", model::showNewer);
        newer.disableProperty().bind(model.isNewestPage);
        Button older = Buttons.small("Older", model::showOlder);
        older.disableProperty().bind(model.isOldestPage);
        return Layouts.styled(Layouts.row(position, Layouts.spacer(), newer, older), "bar", "bottom");
    }

    private static Sheet sheet(Entry entry) {
        var grid = new PropertyGrid();
        grid.put("Time", Formats.fullTime(entry.at()));
        grid.put("User", entry.user());
        grid.put("From", entry.address());
        grid.put("Subject", entry.subject());
        grid.put("Outcome", outcome(entry));
        entry.details().forEach(grid::putCopyable);
        var sheet = new Sheet(entry.action(), grid);
        sheet.setPrefWidth(600);
        return sheet;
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
