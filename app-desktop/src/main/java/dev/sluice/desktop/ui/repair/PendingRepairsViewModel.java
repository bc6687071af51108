package dev.sluice.desktop.ui.repair;

import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.DraftApi.Draft;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The repairs and answers that wait for an admin's approval, and what the selected one would do. */
final class PendingRepairsViewModel {
    final ObjectProperty<List<Draft>> waiting = new SimpleObjectProperty<>(List.of());
    final StringProperty forecast = new SimpleStringProperty("");
    final Submission decision;

    private final Workspace workspace;
    private final Loader<List<Draft>> repairs;
    private final Loader<ReplayApi.Preview> preview;

    PendingRepairsViewModel(Workspace workspace) {
        this.workspace = workspace;
        decision = new Submission(workspace);
        repairs = workspace.<List<Draft>>polling(5).onValue(waiting::set);
        preview = workspace.loader();
        preview.onValue(effect -> forecast.set(describe(effect)))
                .onError(why -> forecast.set("Not known. " + why.message()));
        workspace.rights().subscribe(() -> {
            if (workspace.rights().may(DraftApi.LIST)) {
                repairs.update(workspace.request(DraftApi.LIST, new DraftApi.Query(null), DraftApi.Drafts::drafts));
            } else {
                repairs.clear();
                waiting.set(List.of());
            }
        });
    }

    /** For example: 2 repairs and 1 answer wait for an admin's approval. */
    static String headline(List<Draft> drafts) {
        long answers = drafts.stream().filter(draft -> draft.answer() != null).count();
        long repairs = drafts.size() - answers;
        String counts = Stream.of(
                        repairs == 0 ? null : Formats.count(repairs, "repair"),
                        answers == 0 ? null : Formats.count(answers, "answer"))
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" and "));
        return counts + (drafts.size() == 1 ? " waits" : " wait") + " for an admin's approval.";
    }

    /** Starts to try the repair on its pipeline's open failures. Null stops that. */
    void select(@Nullable Draft repair) {
        decision.message.set(null);
        if (repair == null || repair.answer() != null) {
            preview.clear();
            forecast.set("Once it is approved, the next such file loads without asking.");
            return;
        }
        forecast.set("Trying it on the open failures…");
        Selection open = Selection.of(repair.pipeline().toString()).withStatuses(FailureStatus.OPEN);
        preview.load(
                workspace.request(ReplayApi.PREVIEW, new ReplayApi.PreviewRequest(open, repair.repair(), null, null)));
    }

    boolean mayApprove(Draft repair) {
        return workspace.rights().may(DraftApi.APPROVE, repair.pipeline());
    }

    boolean isOwn(Draft repair) {
        return repair.author().equals(workspace.rights().identity().user());
    }

    void approve(Draft repair) {
        approve(repair, false);
    }

    private void approve(Draft repair, boolean force) {
        decision.send(
                workspace.request(
                        DraftApi.APPROVE, new DraftApi.OfDraft(repair.id(), force), answer -> answer.summary()),
                saved -> decided(
                        repair.answer() == null
                                ? "The repair is in version " + saved.version() + " of " + saved.name() + "."
                                : saved.name() + " remembers the answer."),
                why -> {
                    if (!GoodRecordsSheet.openFor(why, workspace.dialogs(), () -> approve(repair, true))) {
                        decision.refuse(why.message());
                    }
                });
    }

    void decline(Draft repair) {
        String consequence = repair.answer() != null
                ? "The next such file is held, and asks again. What was loaded with the answer stays."
                : "The pipeline stays as it is, and records that were replayed with the repair stay delivered.";
        var request = workspace.request(DraftApi.DISCARD, new DraftApi.OfDraft(repair.id()));
        Runnable discard = () -> decision.send(request, _ -> decided("The draft is discarded."));
        workspace
                .dialogs()
                .confirmLoss(
                        "Discard this " + (repair.answer() == null ? "repair" : "answer") + " by " + repair.author()
                                + "?",
                        consequence,
                        "Discard the draft",
                        discard);
    }

    private void decided(String news) {
        workspace.notices().success(news);
        repairs.refresh();
    }

    private static String describe(ReplayApi.Preview effect) {
        long fixed = effect.passed() + effect.filtered();
        long tried = fixed + effect.failed();
        String extent = (effect.progress().next() == null ? "" : "first ") + Formats.count(tried, "open failed record");
        return (tried == 0
                        ? "There is no open failure to try it on."
                        : "It mends " + Formats.count(fixed) + " of the " + extent + ".")
                + " Once approved, it runs on every new record.";
    }
}
