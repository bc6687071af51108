package dev.sluice.desktop.feature.pipelines.create;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.preview.FileSample;
import dev.sluice.desktop.feature.pipelines.preview.SampleChooser;
import dev.sluice.desktop.feature.pipelines.preview.SampleSource;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.propose.SchemaProposal;
import java.util.Locale;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A sample, for which a schema is proposed; or with none, a template. */
final class SampleOrigin implements PipelineOrigin {

    private record Reading(SampleSource sample, SampleSource.Batch batch, SchemaProposal proposal) {}

    private final Workspace workspace;
    private final SampleChooser chooser;
    private final StringProperty suggestedName = new SimpleStringProperty("");
    private final Callout trouble = new Callout();
    private final Label status = Labels.of("Drop a sample file here", "headline");
    private final StackPane view = new StackPane();
    private final Node invitation;
    private BackgroundExecutor.Cancellable reading = BackgroundExecutor.Cancellable.NONE;
    private PipelineTemplate template = PipelineTemplate.STORE;
    private @Nullable SampleSource sample;
    private @Nullable ProposalTable table;

    SampleOrigin(Workspace workspace) {
        this.workspace = workspace;
        chooser = new SampleChooser(workspace, this::read);
        chooser.acceptDrops(view);
        view.setPrefHeight(380);
        view.setMinHeight(200);
        invitation = invitation();
        startOver();
    }

    @Override
    public String title() {
        return "New pipeline";
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public ObservableValue<String> suggestedName() {
        return suggestedName;
    }

    @Override
    public ObjectNode definition(String code, String name) {
        return table == null
                ? template.definition(code, name)
                : table.accepted().definition(code, name);
    }

    @Override
    public Optional<SampleSource> sample() {
        return Optional.ofNullable(sample);
    }

    private void startOver() {
        sample = null;
        table = null;
        status.setText("Drop a sample file here");
        view.getChildren().setAll(invitation);
    }

    void read(SampleSource chosen) {
        startOver();
        trouble.hide();
        status.setText("Reading " + chosen.name() + "…");
        reading.cancel();
        reading = workspace
                .requests()
                .background()
                .run(
                        () -> {
                            SampleSource.Batch batch = chosen.read(ReadPlan.PLAIN);
                            return new Reading(chosen, batch, batch.propose(SampleRecord::original));
                        },
                        this::show,
                        why -> refuse(why.message()));
    }

    private void show(Reading read) {
        SampleSource.Batch batch = read.batch();
        if (read.proposal().fields().isEmpty()) {
            refuse(batch.refusals().stream()
                    .findFirst()
                    .orElse(read.sample().name() + " holds no records. Choose another sample."));
            return;
        }
        sample = read.sample();
        table = new ProposalTable(read.proposal());
        if (read.sample() instanceof FileSample) {
            String stem = read.sample()
                    .name()
                    .replaceFirst("\\..*", "")
                    .replace('_', ' ')
                    .strip();
            suggestedName.set(stem.isEmpty() ? "" : stem.substring(0, 1).toUpperCase(Locale.ROOT) + stem.substring(1));
        }
        String extent = (batch.more() ? "The first " : "")
                + Formats.count(batch.records().size(), "record");
        Label name = Labels.of(read.sample().name(), "strong");
        name.setGraphic(new FontIcon(Feather.FILE_TEXT));
        view.getChildren()
                .setAll(new VBox(
                        8,
                        Layouts.row(
                                name,
                                Labels.of(
                                        extent
                                                + (batch.layout() == null
                                                        ? ""
                                                        : " · " + batch.layout().describe()),
                                        "small-print"),
                                Layouts.spacer(),
                                Buttons.small("Use another sample", this::startOver)),
                        table.view()));
    }

    private void refuse(String reason) {
        startOver();
        trouble.show(Tone.DANGER, reason);
    }

    private Node invitation() {
        var symbol = new StackPane(new FontIcon(Feather.FILE_PLUS));
        symbol.getStyleClass().add("symbol");
        var buttons = new HBox(
                Buttons.plain("Choose a file…", Feather.FILE_TEXT, chooser::chooseFile),
                Buttons.plain("Paste an event…", Feather.CLIPBOARD, chooser::paste));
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
        return new VBox(10, zone, trouble, Layouts.field("Or start without one", templates()));
    }

    private Node templates() {
        var group = new ToggleGroup();
        var row = new HBox(16);
        for (PipelineTemplate each : PipelineTemplate.values()) {
            var choice = new RadioButton(each.title());
            choice.setToggleGroup(group);
            choice.setSelected(each == template);
            choice.setAccessibleHelp(each.description());
            choice.selectedProperty().addListener((_, _, selected) -> template = selected ? each : template);
            Label description = Labels.paragraph(each.description(), "small-print");
            VBox.setMargin(description, new Insets(0, 0, 0, 24));
            var option = new VBox(2, choice, description);
            option.setPrefWidth(270);
            row.getChildren().add(option);
        }
        return row;
    }
}
