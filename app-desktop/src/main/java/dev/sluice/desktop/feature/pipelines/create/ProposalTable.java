package dev.sluice.desktop.feature.pipelines.create;

import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.propose.SchemaProposal;
import dev.sluice.domain.propose.SchemaProposal.ProposedField;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A proposed schema with its evidence, for a person to accept or change. */
final class ProposalTable extends VBox {

    private static final String UNTYPED = "as it comes";

    private final SchemaProposal proposal;
    private final Map<String, String> types = new HashMap<>();
    private final Set<String> keys;
    private final Callout keyNote = new Callout();

    ProposalTable(SchemaProposal proposal) {
        super(8);
        this.proposal = proposal;
        keys = new LinkedHashSet<>(proposal.keyFields());
        proposal.fields()
                .forEach(field -> types.put(
                        field.name(),
                        field.type() == null ? UNTYPED : field.type().name().toLowerCase(Locale.ROOT)));
        TableView<ProposedField> table = Columns.table(
                "Proposed schema",
                List.of(
                        Columns.text("Field", 150, ProposedField::name),
                        Columns.fixed(Columns.node("Type", 146, this::type)),
                        Columns.fixed(Columns.node("Key", 50, this::key)),
                        Columns.node("Evidence", 470, ProposalTable::evidence)));
        table.getItems().setAll(proposal.fields());

        table.getStyleClass().add("proposal");
        table.setMinHeight(0);
        VBox.setVgrow(table, Priority.ALWAYS);
        getChildren().addAll(table, keyNote);
        setMinHeight(0);
        VBox.setVgrow(this, Priority.ALWAYS);
        explainKeys();
    }

    SchemaProposal accepted() {
        return new SchemaProposal(
                proposal.fields().stream()
                        .map(field -> new ProposedField(field.name(), typeOf(field), field.evidence()))
                        .toList(),
                List.copyOf(keys),
                proposal.keyEvidence());
    }

    private @Nullable FieldType typeOf(ProposedField field) {
        String code = types.getOrDefault(field.name(), UNTYPED);
        return code.equals(UNTYPED) ? null : FieldType.valueOf(code.toUpperCase(Locale.ROOT));
    }

    private Node type(ProposedField field) {
        ComboBox<String> box = Inputs.choice(
                Stream.concat(FieldType.codes().stream(), Stream.of(UNTYPED)).toList(), code -> code);
        box.setAccessibleText("Type of " + field.name());
        box.setValue(types.get(field.name()));
        box.setPrefWidth(126);
        box.valueProperty().addListener((_, _, code) -> types.put(field.name(), code));
        return box;
    }

    private Node key(ProposedField field) {
        var box = new CheckBox();
        box.setAccessibleText(field.name() + " is a key field");
        box.setSelected(keys.contains(field.name()));
        box.selectedProperty().addListener((_, _, isKey) -> {
            if (isKey) {
                keys.add(field.name());
            } else {
                keys.remove(field.name());
            }
            explainKeys();
        });
        return box;
    }

    private static Node evidence(ProposedField field) {
        Label label = Labels.withTooltip(Labels.of(field.evidence(), "small-print"), field.evidence());
        label.setWrapText(true);
        label.setMaxHeight(36);

        return label;
    }

    private void explainKeys() {
        if (keys.equals(Set.copyOf(proposal.keyFields()))) {
            keyNote.show(Tone.INFO, proposal.keyEvidence());
        } else if (keys.isEmpty()) {
            keyNote.show(Tone.INFO, "With no key, every record is added, so a corrected file adds its rows again.");
        } else {
            keyNote.show(
                    Tone.INFO,
                    "A record replaces the stored one that has the same " + String.join(" and ", keys) + ".");
        }
    }
}
