package dev.sluice.desktop.feature.pipelines.create;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.form.NewSourceSheet;
import dev.sluice.desktop.feature.pipelines.graph.SourceJson;
import dev.sluice.desktop.feature.pipelines.preview.FileSample;
import dev.sluice.desktop.feature.pipelines.preview.SampleChooser;
import dev.sluice.desktop.feature.pipelines.preview.SampleSource;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.question.FieldRoles;
import dev.sluice.desktop.ui.question.QuestionPrompt;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.propose.SchemaProposal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Makes a pipeline from a sample, for which a schema is proposed, or from a template. It may have a source. */
final class SampleOrigin implements PipelineOrigin {

    private record Reading(SampleSource sample, SampleSource.Batch batch, SchemaProposal proposal) {}

    private final Workspace workspace;
    private final SampleChooser chooser;
    private final StringProperty suggestedName = new SimpleStringProperty("");
    private final Callout refusal = new Callout();
    private final Label status = Labels.of("Drop a sample file here", "headline");
    private final StackPane view = new StackPane();
    private final Callout sourceNote = new Callout();
    private final VBox page = new VBox(8, sourceNote, view);
    private @Nullable NewPipelineViewModel place;
    private @Nullable JsonNode source;
    private final Node dropZone;
    private BackgroundExecutor.Cancellable reading = BackgroundExecutor.Cancellable.NONE;
    private final ObjectProperty<PipelineTemplate> template = new SimpleObjectProperty<>(PipelineTemplate.STORE);
    private @Nullable SampleSource sample;
    private @Nullable ProposalTable table;

    SampleOrigin(Workspace workspace) {
        this.workspace = workspace;
        chooser = new SampleChooser(workspace, this::read);
        chooser.acceptDrops(view);
        view.setPrefHeight(380);
        view.setMinHeight(200);
        VBox.setVgrow(view, Priority.ALWAYS);
        dropZone = dropZone();
        startOver();
    }

    @Override
    public String title() {
        return "New pipeline";
    }

    @Override
    public Node view() {
        return page;
    }

    @Override
    public ObservableValue<String> suggestedName() {
        return suggestedName;
    }

    @Override
    public ObjectNode definition(String code, String name) {
        ObjectNode definition = table == null
                ? template.get().definition(code, name)
                : table.accepted().definition(code, name);
        if (source != null) {
            var _ = SourceJson.add(definition, source);
        }
        return definition;
    }

    @Override
    public void placeWith(NewPipelineViewModel chosen) {
        place = chosen;
    }

    @Override
    public Optional<SampleSource> sample() {
        return Optional.ofNullable(sample);
    }

    private void chooseSource() {
        Objects.requireNonNull(place)
                .enterProject((project, connectors) -> workspace
                        .dialogs()
                        .open(new NewSourceSheet(workspace, project, connectors, source, this::useSource).sheet()));
    }

    private void useSource(JsonNode chosen, Optional<FileSample> taken) {
        source = chosen;
        String afterwards = switch (chosen.path("afterwards").asText()) {
            case "delete" -> ", and deletes each file there once it has a copy";
            case "move" -> ", and moves each file once it has a copy";
            default -> "";
        };
        sourceNote.show(
                Tone.INFO,
                "Fetches from " + SourceJson.describe(chosen) + ". It starts with what is already there" + afterwards
                        + ".",
                Buttons.small("Change…", "Change the source", this::chooseSource),
                Buttons.small("Remove", "Remove the source", () -> {
                    source = null;
                    sourceNote.hide();
                }));
        taken.ifPresent(this::read);
    }

    /** The key columns that were chosen for the source are a better key than any that a sample suggests. */
    private SchemaProposal withSourceKeys(SchemaProposal proposal) {
        List<String> keys = source == null
                ? List.of()
                : source.path(SourceJson.KEY_FIELDS)
                        .valueStream()
                        .map(column -> FieldKey.named(column.asText()).toString())
                        .toList();
        List<String> fields = proposal.fields().stream()
                .map(SchemaProposal.ProposedField::name)
                .toList();
        return keys.isEmpty() || !fields.containsAll(keys)
                ? proposal
                : new SchemaProposal(
                        proposal.fields(),
                        keys,
                        "The key is the source's. A row replaces the stored one that has the same "
                                + String.join(" and ", keys) + ".");
    }

    private void startOver() {
        sample = null;
        table = null;
        status.setText("Drop a sample file here");
        view.getChildren().setAll(dropZone);
    }

    void read(SampleSource chosen) {
        startOver();
        refusal.hide();
        status.setText("Reading " + chosen.name() + "…");
        reading.cancel();
        Callable<Reading> read = () -> {
            SampleSource.Batch batch = chosen.read(ReadPlan.PLAIN);
            return new Reading(chosen, batch, batch.propose(SampleRecord::original));
        };
        reading = workspace.background().run(read, this::show, why -> refuse(why.message()));
    }

    private void show(Reading read) {
        SampleSource.Batch batch = read.batch();
        Question question = batch.question();
        if (question != null && read.sample() instanceof FileSample file) {
            startOver();
            chooser.ask(
                    QuestionPrompt.ofSample(question, file.name(), FieldRoles.NONE),
                    answer -> read(file.withAnswer(answer)));
            return;
        }
        if (read.proposal().fields().isEmpty()) {
            refuse(batch.refusals().stream()
                    .findFirst()
                    .orElse(read.sample().name() + " holds no records. Choose another sample."));
            return;
        }
        sample = read.sample();
        table = new ProposalTable(withSourceKeys(read.proposal()));
        if (read.sample() instanceof FileSample) {
            String stem =
                    sample.name().replaceFirst("\\..*", "").replace('_', ' ').strip();
            suggestedName.set(stem.isEmpty() ? "" : stem.substring(0, 1).toUpperCase(Locale.ROOT) + stem.substring(1));
        }
        String extent = (batch.more() ? "The first " : "")
                + Formats.count(batch.records().size(), "record");
        Label name = Labels.of(Feather.FILE_TEXT, read.sample().name(), "strong");
        Label details = Labels.of(
                batch.layout() == null
                        ? extent
                        : extent + " · " + batch.layout().describe(),
                "small-print");
        Node head = Layouts.row(name, details, Layouts.spacer(), Buttons.small("Use another sample", this::startOver));
        view.getChildren().setAll(new VBox(8, head, table));
    }

    private void refuse(String reason) {
        startOver();
        refusal.show(Tone.DANGER, reason);
    }

    private Node dropZone() {
        Node symbol = Layouts.symbol(Feather.FILE_PLUS);
        var buttons = new HBox(
                Buttons.plain("Choose a file…", Feather.FILE_TEXT, chooser::chooseFile),
                Buttons.plain("Paste an event…", Feather.CLIPBOARD, chooser::paste),
                Buttons.plain("Fetch from a source…", Feather.DOWNLOAD_CLOUD, this::chooseSource));
        buttons.getStyleClass().add("actions");
        var zone = new VBox(
                symbol,
                status,
                Labels.paragraph(
                        "Sluice proposes a schema from it, and a pipeline to the built-in MongoDB. Nothing is uploaded.",
                        "hint"),
                buttons);
        zone.getStyleClass().addAll("empty-state", "sample-zone");
        Tone.INFO.applyTo(zone);
        VBox.setVgrow(zone, Priority.ALWAYS);
        return new VBox(10, zone, refusal, Layouts.field("Or start without one", templates()));
    }

    private Node templates() {
        VBox[] options = Inputs.radioButtons(
                List.of(PipelineTemplate.values()), template, PipelineTemplate::title, PipelineTemplate::description);
        Stream.of(options).forEach(option -> option.setPrefWidth(270));
        return new HBox(16, options);
    }
}
