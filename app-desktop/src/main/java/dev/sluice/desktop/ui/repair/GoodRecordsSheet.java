package dev.sluice.desktop.ui.repair;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.repair.RepairApi.Affected;
import dev.sluice.domain.api.repair.RepairApi.Trial;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.repair.learn.CellLearner;
import dev.sluice.domain.repair.learn.task.Fields;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Shows the good records that a repair would change or fail. Only from here can it be saved all the same. */
public final class GoodRecordsSheet {
    private static final int MOST_COLUMNS = 30;

    private GoodRecordsSheet() {}

    /** Opens the sheet if such records are why saving was refused, and says whether it did. */
    public static boolean openFor(TaskError refusal, Dialogs dialogs, Runnable saveAnyway) {
        Optional<Trial> trial = Trial.of(refusal.cause());
        trial.ifPresent(found -> dialogs.open(sheet(found, saveAnyway)));
        return trial.isPresent();
    }

    private static Sheet sheet(Trial trial, Runnable saveAnyway) {
        TableView<Affected> table = table(trial.examples());
        VBox.setVgrow(table, Priority.ALWAYS);
        var content = new VBox(
                12,
                new Callout(
                        Tone.WARNING,
                        trial.describe()
                                + " Nothing is saved yet. Once it is, new records like these get the same. What was"
                                + " delivered stays as it is."),
                table);
        Button save = Buttons.danger("Save it anyway", saveAnyway);
        var sheet = new Sheet("This repair touches good records", content, save).closingOn(save);
        sheet.setCancelText("Go back");
        sheet.setNote(Labels.of(
                "Showing " + Formats.count(trial.examples().size()) + " of "
                        + Formats.count(trial.changed() + trial.failed()),
                "small-print"));
        sheet.setPrefSize(980, 560);
        return sheet;
    }

    private static TableView<Affected> table(List<Affected> records) {
        List<TableColumn<Affected, Affected>> columns = new ArrayList<>();
        columns.add(Columns.text("Record", 170, Affected::label));
        columns.add(Columns.node(
                "Would",
                100,
                record -> record.error() == null
                        ? Labels.toned(Tone.WARNING, "Change")
                        : Labels.toned(Tone.DANGER, "Fail")));
        if (records.stream().anyMatch(record -> record.error() != null)) {
            columns.add(Columns.text("Why", 280, record -> Objects.toString(record.error(), "")));
        }
        Fields.of(records.stream()
                        .flatMap(record -> Stream.of(record.before(), record.after()))
                        .filter(ObjectNode.class::isInstance)
                        .map(ObjectNode.class::cast)
                        .toList())
                .stream()
                .sorted(Comparator.comparing(key -> !changesAny(key, records)))
                .limit(MOST_COLUMNS)
                .forEach(key -> columns.add(Columns.node(
                        key.toString(), changesAny(key, records) ? 220 : 130, record -> cell(key, record))));
        TableView<Affected> table = Columns.table("Good records that the repair touches", columns);
        table.setColumnResizePolicy(TableView.UNCONSTRAINED_RESIZE_POLICY);
        table.getItems().setAll(records);
        return Layouts.styled(table, "card");
    }

    private static boolean changesAny(FieldKey key, List<Affected> records) {
        return records.stream().anyMatch(record -> changes(key, record));
    }

    /** A record that fails has stopped halfway, so its values are not yet what the pipeline makes of them. */
    private static boolean changes(FieldKey key, Affected record) {
        return record.error() == null && !CellLearner.same(key.read(record.before()), key.read(record.after()));
    }

    private static Node cell(FieldKey key, Affected record) {
        String before = Values.plainText(key.read(record.before()));
        String after = Values.plainText(key.read(record.after()));
        return changes(key, record)
                ? Layouts.row(
                        Labels.withTooltip(Labels.of(before.isEmpty() ? "(empty)" : before, "old-value"), before),
                        Labels.whole("→", "muted"),
                        Labels.withTooltip(Labels.of(after.isEmpty() ? "(empty)" : after), after))
                : Labels.of(before);
    }
}
