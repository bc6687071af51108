package dev.sluice.desktop.ui.repair;

import atlantafx.base.theme.Styles;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.ListCells;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.form.StepSummary;
import dev.sluice.desktop.ui.json.JsonArea;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.DraftApi.Draft;
import dev.sluice.domain.api.DraftApi.Drafts;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Preview;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import java.time.Duration;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The waiting repairs. Of the chosen one it shows the exact steps, and what they would do to the open failures. */
final class PendingRepairsSheet {
    private final Workspace workspace;
    private final Runnable onChange;
    private final Loader<Drafts> drafts;
    private final Loader<Preview> effect;
    private final AsyncAction deciding;
    private final ListView<Draft> list = new ListView<>();
    private final PropertyGrid facts = new PropertyGrid();
    private final Label forecast = Labels.paragraph("");
    private final JsonArea steps = new JsonArea();
    private final Callout message = new Callout();
    private final Button approve = Buttons.plain("Approve", this::approve);
    private final Button decline = Buttons.plain("Decline…", this::askToDecline);
    private final Sheet sheet;

    PendingRepairsSheet(Workspace workspace, Runnable onChange) {
        this.workspace = workspace;
        this.onChange = onChange;
        drafts = workspace.requests().<Drafts>loader().every(Duration.ofSeconds(5));
        effect = workspace.requests().<Preview>loader().onValue(now -> forecast.setText(describe(now)));
        effect.error().addListener((_, _, why) -> {
            if (why != null) {
                forecast.setText("Not known. " + why.message());
            }
        });
        deciding = workspace.requests().action();
        list.setAccessibleText("Repairs that wait");
        list.setFixedCellSize(52);
        list.setMinWidth(250);
        list.setPrefWidth(250);
        list.getStyleClass().add("card");
        list.setCellFactory(_ -> ListCells.of(PendingRepairsSheet::line));
        list.getSelectionModel().selectedItemProperty().subscribe(this::show);
        steps.setEditable(false);
        steps.setAccessibleText("The steps of the repair");
        steps.getStyleClass().add("card");
        VBox.setVgrow(steps, Priority.ALWAYS);
        var detail = new VBox(12, facts, steps, message);
        HBox.setHgrow(detail, Priority.ALWAYS);
        var states = new StatePane(new HBox(16, list, detail));
        states.watch(drafts, "the drafts");
        // It is not the sheet's primary button, which Enter would press.
        approve.getStyleClass().add(Styles.SUCCESS);
        // The second half of a double click would approve the next draft, unseen.
        approve.addEventFilter(MouseEvent.MOUSE_PRESSED, press -> {
            if (press.getClickCount() > 1) {
                press.consume();
            }
        });
        List.of(approve, decline).forEach(button -> button.disableProperty().bind(deciding.busy()));
        sheet = new Sheet("Repairs that wait for an admin", states, decline, approve);
        sheet.setCancelText("Close");
        sheet.setPrefSize(940, 560);
        drafts.onValue(this::fill);
        sheet.whenClosed(() -> List.of(drafts, effect).forEach(workspace.requests()::release));
    }

    void open() {
        workspace.dialogs().open(sheet);
        drafts.load(() -> workspace.api().call(DraftApi.LIST, new DraftApi.Query(null)));
    }

    private void fill(Drafts now) {
        Lists.update(list, now.drafts(), Draft::id);
        if (now.drafts().isEmpty()) {
            sheet.close();
        } else if (list.getSelectionModel().isEmpty()) {
            list.getSelectionModel().selectFirst();
        }
    }

    private void show(@Nullable Draft draft) {
        boolean admin = draft != null && workspace.rights().may(DraftApi.APPROVE, draft.pipeline());
        Layouts.show(approve, admin);
        Layouts.show(decline, admin || (draft != null && isOwn(draft)));
        if (draft == null) {
            return;
        }
        decline.setText(isOwn(draft) ? "Withdraw…" : "Decline…");
        message.hide();
        facts.clear();
        facts.put("Pipeline", Formats.path(draft.pipeline()));
        facts.put(
                "Saved by",
                draft.author() + " on " + Formats.fullTime(draft.createdAt()) + ", at version " + draft.baseVersion());
        facts.put("About", draft.note());
        facts.put("Steps", StepSummary.of(draft.repair()));
        facts.put("Effect", forecast);
        steps.show(draft.repair());
        forecast.setText("Trying it on the open failures…");
        var trial = new ReplayApi.PreviewRequest(
                Selection.of(draft.pipeline().toString()).withStatuses(FailureStatus.OPEN), draft.repair(), null, null);
        effect.load(() -> workspace.api().call(ReplayApi.PREVIEW, trial));
    }

    private boolean isOwn(Draft draft) {
        return draft.author().equals(workspace.rights().identity().user());
    }

    private void approve() {
        Draft draft = list.getSelectionModel().getSelectedItem();
        if (draft != null) {
            deciding.run(
                    () -> workspace
                            .api()
                            .call(DraftApi.APPROVE, new DraftApi.OfDraft(draft.id()))
                            .summary(),
                    saved -> decided("The repair is in version " + saved.version() + " of " + saved.name() + "."),
                    why -> message.show(Tone.DANGER, why.message()));
        }
    }

    private void askToDecline() {
        Draft draft = list.getSelectionModel().getSelectedItem();
        if (draft != null) {
            workspace
                    .dialogs()
                    .confirmLoss(
                            "Discard this repair by " + draft.author() + "?",
                            "The pipeline stays as it is, and records that were replayed with the repair stay delivered.",
                            "Discard the draft",
                            () -> deciding.run(
                                    () -> workspace.api().call(DraftApi.DISCARD, new DraftApi.OfDraft(draft.id())),
                                    _ -> decided("The draft is discarded."),
                                    why -> message.show(Tone.DANGER, why.message())));
        }
    }

    private void decided(String news) {
        workspace.notices().success(news);
        drafts.refresh();
        onChange.run();
    }

    private static String describe(Preview effect) {
        long mended = effect.passed() + effect.filtered();
        long tried = mended + effect.failed();
        return (tried == 0
                        ? "There is no open failure to try it on."
                        : "It mends " + Formats.count(mended) + " of the "
                                + (effect.progress().next() == null ? "" : "first ")
                                + Formats.count(tried, "open failed record") + ".")
                + " Once approved, it runs on every new record.";
    }

    private static Node line(Draft draft) {
        var lines = new VBox(
                2,
                Labels.of(draft.pipeline().code(), "strong"),
                Labels.of(draft.author() + " · " + Formats.ago(draft.createdAt()), "small-print"));
        lines.setAlignment(Pos.CENTER_LEFT);
        return lines;
    }
}
