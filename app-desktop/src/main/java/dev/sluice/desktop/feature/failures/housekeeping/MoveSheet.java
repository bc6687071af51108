package dev.sluice.desktop.feature.failures.housekeeping;

import dev.sluice.desktop.feature.failures.parts.Look;
import dev.sluice.desktop.feature.failures.parts.ProgressLine;
import dev.sluice.desktop.feature.failures.parts.Wording;
import dev.sluice.desktop.feature.failures.scope.Subject;
import dev.sluice.desktop.feature.failures.scope.Tally;
import dev.sluice.desktop.feature.failures.scope.Walk;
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
public final class MoveSheet {
    private final Workspace workspace;
    private final Move move;
    private final Walk<Tally> count;
    private final Walk<Tally> moving;
    private final TextField note = new TextField();
    private final ProgressLine progress = new ProgressLine();
    private final Callout remark = new Callout();
    private final Button agree;
    private final Sheet sheet;

    public MoveSheet(Workspace workspace, Subject subject, Move move) {
        this.workspace = workspace;
        this.move = move;
        count = Tally.walk(workspace.requests().background());
        moving = Tally.walk(workspace.requests().background());
        agree = Buttons.primary(move.verb, this::start);
        note.setPromptText("Why, for whoever looks at them later");
        var content = new VBox(
                12,
                Labels.paragraph(subject.description(), "muted"),
                Labels.paragraph(move.effect),
                Layouts.field("Note (optional)", note),
                progress,
                remark);
        sheet = Look.dress(new Sheet(move.verb + " failures", content, agree));
        sheet.setOnCancel(() -> {
            if (moving.state() == Walk.State.RUNNING) {
                moving.stop();
            } else {
                finish();
            }
        });
        count.onChange(this::show);
        moving.onChange(this::show);
        count.start(Tally.counting(workspace.api(), subject.only(move.from())));
    }

    public void open() {
        workspace.dialogs().open(sheet);
    }

    private void start() {
        Selection pinned = count.whole().orElseThrow().selection();
        String text = note.getText().isBlank() ? null : note.getText().strip();
        moving.start(soFar ->
                Tally.add(pinned, soFar, after -> move.call(workspace.api(), new StatusChange(pinned, text, after))));
    }

    private void show() {
        if (moving.state() == Walk.State.DONE || moving.state() == Walk.State.STOPPED) {
            finish();
            return;
        }
        Optional<Long> total = count.whole().map(Tally::count);
        boolean begun = moving.state() != Walk.State.IDLE;
        Walk<Tally> walk = begun ? moving : count;
        agree.setText(move.verb
                + total.map(all -> " " + Formats.count(all, "failure")).orElse(""));
        agree.setDisable(begun || total.orElse(0L) == 0);
        note.setDisable(begun);
        progress.hide();
        remark.hide();
        if (walk.state() == Walk.State.RUNNING) {
            String soFar = Formats.count(walk.soFar().map(Tally::count).orElse(0L));
            progress.show(
                    begun ? move.done + " " + soFar + " so far" : "Counting…",
                    walk.soFar().map(Tally::progress).map(Wording::fraction).orElse(-1.0));
        } else if (walk.trouble().isPresent()) {
            remark.show(Tone.DANGER, walk.trouble().get().message(), Buttons.small("Try again", walk::proceed));
        } else if (total.equals(Optional.of(0L))) {
            remark.show(Tone.INFO, "None of these failures is " + move.from().code() + ".");
        }
    }

    private void finish() {
        sheet.close();
        moving.soFar()
                .ifPresent(done ->
                        workspace.notices().success(move.done + " " + Formats.count(done.count(), "failure") + "."));
        if (count.state() == Walk.State.RUNNING) {
            count.reset();
        }
        workspace.requests().refresh();
    }
}
