package dev.sluice.desktop.feature.files.plan;

import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.FileOptionsForm;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.PipelineComboBox;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.domain.upload.Transfer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Shows what an upload will do, and hands its transfers over once the person agrees. */
public final class UploadPlanSheet {
    @FXML
    StatePane start;

    @FXML
    PipelineComboBox pipeline;

    @FXML
    TextField token;

    @FXML
    CheckBox bulk;

    @FXML
    ToggleButton showOptions;

    @FXML
    Callout message;

    @FXML
    StatePane states;

    @FXML
    VBox content;

    @FXML
    ScrollPane optionsPane;

    @FXML
    FileOptionsForm options;

    private final Workspace workspace;
    private final UploadPlanViewModel model;
    private final Label summary = Labels.of("", "muted");
    private final Button upload = Buttons.primary("Upload", this::upload);
    private final Sheet sheet;
    private final Consumer<List<Transfer>> onUpload;

    public UploadPlanSheet(Workspace workspace, Consumer<List<Transfer>> onUpload) {
        this.workspace = workspace;
        this.onUpload = onUpload;
        model = new UploadPlanViewModel(workspace);
        sheet = new Sheet("Upload files", Fxml.load(this), upload);
        sheet.setPrefSize(1180, 780);
        sheet.setNote(summary);
        sheet.whenClosed(model::close);
        var sample = new FirstRowsView(model.sample(), () -> showOptions.setSelected(true));
        VBox.setVgrow(sample.view(), Priority.ALWAYS);
        content.getChildren().addAll(new UploadPlanTable(model).view(), sample.view());
        Layouts.showWhen(optionsPane, showOptions.selectedProperty());
        start.watch(model.catalog(), "the pipelines", this::noPipelines);
        model.catalog().onValue(catalog -> {
            pipeline.setCatalog(catalog);
            pipeline.requestFocus();
            review();
        });
        states.setIdle(new Placeholder(
                Feather.GIT_MERGE,
                "Choose a pipeline",
                "Then you will see what goes up, and how its rows will be read."));
        states.watch(model.proposal(), "the plan");
        List.of(pipeline.valueProperty(), token.textProperty(), bulk.selectedProperty(), options.value())
                .forEach(input -> input.addListener((_, _, _) -> model.choose(new UploadPlanViewModel.PlanInputs(
                        pipeline.getValue(),
                        token.getText(),
                        bulk.isSelected(),
                        options.value().get()))));
        List.of(
                        model.plan(),
                        model.formError(),
                        model.proposal().busy(),
                        model.earlier().busy())
                .forEach(source -> source.addListener((_, _, _) -> review()));
        showOptions
                .textProperty()
                .bind(options.value()
                        .map(given -> given.isEmpty() ? "File options" : "File options (" + given.size() + ")"));
        review();
    }

    public Sheet sheet() {
        return sheet;
    }

    /** Files that are dropped while the plan is open join it. */
    public void add(@Nullable PipelineRef suggested, List<Path> paths) {
        model.add(paths);
        if (pipeline.getValue() == null) {
            pipeline.setValue(suggested);
        }
    }

    private void review() {
        ReviewedPlan plan = model.plan().getValue();
        List<Transfer> going = plan == null ? List.of() : plan.transfers();
        long files = going.stream()
                .filter(transfer -> transfer.localFile().isPresent())
                .count();
        boolean checking = model.earlier().busy().get();
        boolean current = !model.proposal().busy().get()
                && model.proposal().value().isPresent()
                && model.formError().getValue().isEmpty();
        upload.setDisable(!current || checking || going.isEmpty());
        upload.setText(files == 0 ? "Upload" : "Upload " + Formats.count(files, "file"));
        if (plan == null || checking) {
            summary.setText(checking ? "Checking whether these files were loaded before…" : "");
        } else {
            int skipped = plan.proposed().skipped().size();
            summary.setText(
                    Formats.bytes(going.stream().mapToLong(Transfer::size).sum()) + " to the raw bucket, under "
                            + RawKeys.folderOf(plan.pipeline().project())
                            + (skipped == 0 ? "" : "  ·  " + Formats.count(skipped) + " skipped"));
        }
        warn(plan);
    }

    /** Says the one thing that matters most. */
    private void warn(@Nullable ReviewedPlan plan) {
        List<String> repeats = plan == null ? List.of() : plan.alreadyLoaded();
        TaskError unchecked = model.earlier().error().get();
        if (!model.formError().getValue().isEmpty()) {
            message.show(Tone.DANGER, model.formError().getValue());
        } else if (!repeats.isEmpty()) {
            boolean one = repeats.size() == 1;
            message.show(
                    Tone.WARNING,
                    Formats.count(repeats.size(), "file") + (one ? " was" : " were")
                            + " already loaded into this pipeline. Uploading again loads the same rows a second time.",
                    Buttons.small(one ? "Leave it out" : "Leave them out", () -> model.include(repeats, false)));
        } else if (unchecked != null) {
            message.show(
                    Tone.WARNING, "It is not known whether these files were loaded before. " + unchecked.message());
        } else {
            stopped().ifPresentOrElse(text -> message.show(Tone.INFO, text), message::hide);
        }
    }

    private Optional<String> stopped() {
        return model.catalog().value().stream()
                .flatMap(catalog -> new CatalogScope.All().pipelines(catalog).stream())
                .filter(each -> each.pipeline().equals(pipeline.getValue()) && (!each.active() || each.paused()))
                .map(each -> each.name() + (each.active() ? " is paused" : " is inactive")
                        + ". Its files are held, and load when it runs again.")
                .findFirst();
    }

    private Optional<Placeholder> noPipelines(Catalog catalog) {
        if (!new CatalogScope.All().pipelines(catalog).isEmpty()) {
            return Optional.empty();
        }
        if (!workspace.rights().may(CatalogApi.CREATE_PIPELINE)) {
            return Optional.of(new Placeholder(
                    Feather.GIT_MERGE,
                    "There is no pipeline yet",
                    "Ask an admin to create one, and drop the files again."));
        }
        return Optional.of(new Placeholder(
                Feather.GIT_MERGE,
                "There is no pipeline yet",
                "A pipeline says how a file's records are checked, and where they go. Create one, and drop the files again.",
                Buttons.plain("Go to Pipelines", () -> {
                    sheet.close();
                    workspace.navigator().go(Place.of(Section.PIPELINES));
                })));
    }

    private void upload() {
        ReviewedPlan plan = model.plan().getValue();
        if (plan != null) {
            upload.setDisable(true);
            sheet.close();
            onUpload.accept(plan.transfers());
        }
    }
}
