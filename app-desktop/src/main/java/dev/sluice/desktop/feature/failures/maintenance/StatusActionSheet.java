package dev.sluice.desktop.feature.failures.maintenance;

import dev.sluice.desktop.feature.failures.common.FailureLabels;
import dev.sluice.desktop.feature.failures.common.FailureStyles;
import dev.sluice.desktop.feature.failures.common.ProgressRow;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FailureCount;
import dev.sluice.desktop.feature.failures.query.PagedTask;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.FailureApi.StatusChange;
import dev.sluice.domain.failure.Selection;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** Archives or restores failures with a note, after saying how many. */
public final class StatusActionSheet {
    private final Workspace workspace;
    private final StatusAction move;
    private final PagedTask<FailureCount> count;
    private final PagedTask<FailureCount> moving;
    private final TextField note = new TextField();
    private final ProgressRow progress = new ProgressRow();
    private final Callout remark = new Callout();
    private final Button agree;
    private final Sheet sheet;

    public StatusActionSheet(Workspace workspace, ActionScope subject, StatusAction move) {
        this.workspace = workspace;
        this.move = move;
        count = FailureCount.newTask(workspace.requests().background());
        moving = FailureCount.newTask(workspace.requests().background());
        agree = Buttons.primary(move.verb, this::start);
        note.setPromptText("Why, for whoever looks at them later");
        var content = new VBox(
                12,
                Labels.paragraph(subject.description(), "muted"),
                Labels.paragraph(move.effect),
                Layouts.field("Note (optional)", note),
                progress,
                remark);
        sheet = FailureStyles.apply(new Sheet(move.verb + " failures", content, agree));
        sheet.setOnCancel(() -> {
            if (moving.state() == PagedTask.State.RUNNING) {
                moving.stop();
            } else {
                finish();
            }
        });
        count.onChange(this::show);
        moving.onChange(this::show);
        count.start(FailureCount.counting(workspace.api(), subject.only(move.from())));
    }

    public void open() {
        workspace.dialogs().open(sheet);
    }

    private void start() {
        Selection pinned = count.result().orElseThrow().selection();
        String text = note.getText().isBlank() ? null : note.getText().strip();
        moving.start(soFar -> FailureCount.add(
                pinned, soFar, after -> move.call(workspace.api(), new StatusChange(pinned, text, after))));
    }

    private void show() {
        if (moving.state() == PagedTask.State.DONE || moving.state() == PagedTask.State.STOPPED) {
            finish();
            return;
        }
        Optional<Long> total = count.result().map(FailureCount::count);
        boolean begun = moving.state() != PagedTask.State.IDLE;
        PagedTask<FailureCount> walk = begun ? moving : count;
        agree.setText(move.verb
                + total.map(all -> " " + Formats.count(all, "failure")).orElse(""));
        agree.setDisable(begun || total.orElse(0L) == 0);
        note.setDisable(begun);
        progress.hide();
        remark.hide();
        if (walk.state() == PagedTask.State.RUNNING) {
            String soFar =
                    Formats.count(walk.partialResult().map(FailureCount::count).orElse(0L));
            progress.show(
                    begun ? move.done + " " + soFar + " so far" : "Counting…",
                    walk.partialResult()
                            .map(FailureCount::progress)
                            .map(FailureLabels::fraction)
                            .orElse(-1.0));
        } else if (walk.error().isPresent()) {
            remark.show(Tone.DANGER, walk.error().get().message(), Buttons.small("Try again", walk::resume));
        } else if (total.equals(Optional.of(0L))) {
            remark.show(Tone.INFO, "None of these failures is " + move.from().code() + ".");
        }
    }

    private void finish() {
        sheet.close();
        moving.partialResult()
                .ifPresent(done ->
                        workspace.notices().success(move.done + " " + Formats.count(done.count(), "failure") + "."));
        if (count.state() == PagedTask.State.RUNNING) {
            count.reset();
        }
        workspace.requests().refresh();
    }
}
