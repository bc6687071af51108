package dev.sluice.desktop.feature.pipelines.source;

import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.SearchField;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.source.SourceApi.Item;
import dev.sluice.domain.api.source.SourceApi.ItemKind;
import dev.sluice.domain.api.source.SourceApi.Listing;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.event.ActionEvent;
import javafx.event.EventHandler;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The dialogs in which a source's folder, table or columns are picked. */
public final class BrowseSheets {
    private static final int HEIGHT = 340;

    private BrowseSheets() {}

    /** {@code onChosen} gets the folder, and if a file was selected, a pattern for files of its kind. */
    public static Sheet folder(BrowseViewModel model, String start, BiConsumer<String, Optional<String>> onChosen) {
        TableView<Item> table = Columns.table(
                "Folders and files",
                List.of(
                        name("Name"),
                        Columns.number(
                                "Size",
                                90,
                                item -> item.bytes() == null || item.kind() == ItemKind.FOLDER
                                        ? ""
                                        : Formats.bytes(item.bytes())),
                        Columns.fixed(Columns.text(
                                "Changed",
                                120,
                                item -> item.modified() == null ? "" : Formats.time(item.modified())))));
        TextField location = Inputs.text(model.location, "The top");
        location.setAccessibleText("Location");
        HBox.setHgrow(location, Priority.ALWAYS);
        onEnter(location, () -> model.open(location.getText().strip()));
        Button use = Buttons.primary("Use this folder", () -> {
            Optional<Item> item = selected(table);
            onChosen.accept(
                    item.filter(one -> one.kind() == ItemKind.FOLDER)
                            .map(Item::path)
                            .or(() -> model.listing.value().map(Listing::path))
                            .orElse(""),
                    item.filter(one -> one.kind() == ItemKind.FILE).flatMap(BrowseViewModel::patternFor));
        });
        use.disableProperty().bind(model.listing.phase().isNotEqualTo(Loader.Phase.READY));
        Label choice = Labels.name("", "small-print");
        table.getSelectionModel()
                .selectedItemProperty()
                .subscribe(item -> choice.setText(
                        item == null
                                ? "Select a file to take only files of its kind."
                                : item.kind() == ItemKind.FOLDER
                                        ? "Takes the files in " + item.name()
                                        : "Takes the files here"
                                                + BrowseViewModel.patternFor(item)
                                                        .map(" named "::concat)
                                                        .orElse("")));
        onOpen(table, item -> {
            if (item.kind() == ItemKind.FOLDER) {
                model.open(item.path());
            } else {
                use.fire();
            }
        });
        Node bar = Layouts.row(Buttons.plain("Up", Feather.ARROW_UP, model::up), location);
        Sheet sheet = sheet(
                model,
                start,
                "Choose the folder",
                new VBox(8, bar, list(table, model.listing, "the folder", "This folder is empty")),
                use);
        sheet.setNote(choice);
        return sheet;
    }

    public static Sheet table(BrowseViewModel model, Consumer<String> onChosen) {
        TableView<Item> tables = Columns.table("Tables", List.of(name("Table")));
        TableView<Item> columns = Columns.table("Columns", List.of(name("Column"), type()));
        Button use = Buttons.primary(
                "Use this table", () -> selected(tables).map(Item::path).ifPresent(onChosen));
        use.disableProperty()
                .bind(tables.getSelectionModel().selectedItemProperty().isNull());
        tables.getSelectionModel().selectedItemProperty().subscribe(model::select);
        onOpen(tables, _ -> use.fire());
        Node both = Layouts.equalColumns(
                12,
                List.of(
                        list(tables, model.listing, "the tables", "This user sees no table"),
                        list(columns, model.columns, "the columns", "This user sees no column")));
        return sheet(model, "", "Choose the table", both, use);
    }

    public static Sheet cursor(BrowseViewModel model, String table, Consumer<String> onChosen) {
        TableView<Item> columns = Columns.table("Columns", List.of(name("Column"), type()));
        Button use = Buttons.primary(
                "Use this column", () -> selected(columns).map(Item::name).ifPresent(onChosen));
        use.disableProperty()
                .bind(columns.getSelectionModel().selectedItemProperty().isNull());
        onOpen(columns, _ -> use.fire());
        String help =
                "Choose a column that rises whenever a row is added or changed, such as the time of its last change. Each pull then takes only the new rows.";
        return sheet(model, table, "Choose the cursor of " + table, columnList(model, columns, help), use);
    }

    public static Sheet keys(
            BrowseViewModel model, String table, List<String> before, Consumer<List<String>> onChosen) {
        Set<String> ticked = new LinkedHashSet<>(before);
        TableView<Item> columns = Columns.table(
                "Columns",
                List.of(
                        Columns.node("Column", 300, column -> {
                            var box = new CheckBox(column.name());
                            box.setMnemonicParsing(false);
                            box.setSelected(ticked.contains(column.name()));
                            box.selectedProperty().subscribe((_, on) -> {
                                if (on) {
                                    ticked.add(column.name());
                                } else {
                                    ticked.remove(column.name());
                                }
                            });
                            return box;
                        }),
                        type()));
        Button use = Buttons.primary(
                "Use these columns",
                () -> onChosen.accept(ticked.stream()
                        .filter(name -> model.listing.value().stream()
                                .flatMap(all -> all.items().stream())
                                .anyMatch(column -> column.name().equals(name)))
                        .toList()));
        use.disableProperty().bind(model.listing.phase().isNotEqualTo(Loader.Phase.READY));
        String help = "Tick the columns that together tell the rows apart. With none, the table's primary key is used.";
        return sheet(model, table, "Choose the key of " + table, columnList(model, columns, help), use);
    }

    private static Node columnList(BrowseViewModel model, TableView<Item> columns, String help) {
        return new VBox(
                8,
                Labels.paragraph(help, "muted"),
                list(columns, model.listing, "the columns", "This user sees no column"));
    }

    private static Sheet sheet(BrowseViewModel model, String start, String title, Node content, Button use) {
        var sheet = new Sheet(title, content, use);
        EventHandler<ActionEvent> choose = use.getOnAction();
        // Closing releases the lists, so the choice is read from them first.
        use.setOnAction(event -> {
            choose.handle(event);
            sheet.close();
        });
        sheet.setPrefWidth(720);
        sheet.whenClosed(model::release);
        model.open(start);
        return sheet;
    }

    /** The table, with a search box over it and its loading, empty and failed states. */
    private static Node list(TableView<Item> table, Loader<Listing> loader, String what, String ifEmpty) {
        var search = new SearchField();
        search.setPromptText("Search " + what);
        Label more = Labels.paragraph("", "small-print");
        Runnable show = () -> table.getItems()
                .setAll(loader.value().stream()
                        .flatMap(listing -> listing.items().stream())
                        .filter(item -> item.name()
                                .toLowerCase(Locale.ROOT)
                                .contains(search.query().get().toLowerCase(Locale.ROOT)))
                        .toList());
        search.query().subscribe((_, _) -> show.run());
        loader.phase().subscribe(_ -> {
            search.search("");
            show.run();
            Optional<Listing> cut = loader.value().filter(Listing::more);
            more.setText(cut.map(part ->
                            "Only " + Formats.count(part.items().size()) + " are listed. Type the name of any other.")
                    .orElse(""));
            Layouts.show(more, cut.isPresent());
        });
        table.setPlaceholder(Labels.of("Nothing matches.", "muted"));
        var states = Layouts.styled(new StatePane(table), "card");
        states.setPrefHeight(HEIGHT);
        states.setIdle(Labels.of("Select a table to see its columns.", "muted"));
        states.watch(
                loader,
                what,
                listing -> listing.items().isEmpty() ? new Placeholder(Feather.INBOX, ifEmpty, "") : null);
        return new VBox(8, search, states, more);
    }

    private static void onOpen(TableView<Item> table, Consumer<Item> open) {
        Columns.onOpen(table, open);
        onEnter(table, () -> {});
    }

    /** Enter ends at this control, and does not also press the dialog's button. */
    private static void onEnter(Node control, Runnable action) {
        control.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER) {
                key.consume();
                action.run();
            }
        });
    }

    private static Optional<Item> selected(TableView<Item> table) {
        return Optional.ofNullable(table.getSelectionModel().getSelectedItem());
    }

    private static TableColumn<Item, Item> name(String title) {
        return Columns.node(title, 300, item -> {
            Feather icon = switch (item.kind()) {
                case FOLDER -> Feather.FOLDER;
                case FILE -> Feather.FILE_TEXT;
                case TABLE -> Feather.GRID;
                case COLUMN -> Feather.COLUMNS;
            };
            Label name = Labels.withTooltip(Labels.name(item.name()), item.name());
            name.setGraphic(new FontIcon(icon));
            return name;
        });
    }

    private static TableColumn<Item, Item> type() {
        return Columns.text("Type", 240, column -> Objects.toString(column.detail(), ""));
    }
}
