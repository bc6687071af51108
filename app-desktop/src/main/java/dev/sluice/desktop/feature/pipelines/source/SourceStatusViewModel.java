package dev.sluice.desktop.feature.pipelines.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.SourceJson;
import dev.sluice.desktop.ui.ObservableState;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.TextPrompt;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.api.source.SourceApi.SourceInfo;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.source.PipelineSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The pulls of the open pipeline's published sources, and what can be done to them at once. */
public final class SourceStatusViewModel extends ObservableState {
    public final Submission submission;

    private final Workspace workspace;
    private final Draft draft;
    private final Loader<List<SourceInfo>> sources;
    private @Nullable PipelineRef watched;

    public SourceStatusViewModel(Workspace workspace, Draft draft) {
        this.workspace = workspace;
        this.draft = draft;
        submission = new Submission(workspace);
        sources = workspace.<List<SourceInfo>>polling(2).onValue(_ -> changed());
        sources.error().subscribe((_, _) -> changed());
        draft.revision().subscribe((_, _) -> changed());
        List.of(draft.base(), draft.newer()).forEach(version -> version.subscribe(_ -> watch()));
    }

    /** Why the last pull failed, for each source whose last pull did. */
    public Map<GraphElement, String> errors() {
        Map<GraphElement, String> errors = new HashMap<>();
        for (SourceInfo info : sources.value().orElse(List.of())) {
            error(info).ifPresent(why -> errors.put(new GraphElement.Source(info.id()), why));
        }
        return errors;
    }

    public boolean isPublished(GraphElement.Source source) {
        return !published(source).isMissingNode();
    }

    Optional<SourceInfo> info(GraphElement.Source source) {
        return sources.value().orElse(List.of()).stream()
                .filter(info -> info.id().equals(source.id()))
                .findFirst();
    }

    /** What is wrong, and what the figures do not say. */
    List<Message> messages(GraphElement.Source source) {
        if (!isPublished(source)) {
            return List.of(new Message(Tone.INFO, "It starts fetching when you publish, with what is already there."));
        }
        List<Message> messages = new ArrayList<>();
        Optional.ofNullable(sources.error().get())
                .ifPresent(why ->
                        messages.add(new Message(Tone.WARNING, "Its pulls could not be read. " + why.message())));
        info(source).flatMap(SourceStatusViewModel::error).ifPresent(why -> messages.add(Message.error(why)));
        return messages;
    }

    /** Whether the draft has changes to it, which pulls do not use yet. */
    boolean isEdited(GraphElement.Source source) {
        return !published(source).equals(draft.now().at(source.pointer()));
    }

    boolean hasCursor(GraphElement.Source source) {
        return published(source).hasNonNull(SourceJson.CURSOR);
    }

    boolean may(Endpoint<?, ?> route) {
        return workspace.rights().may(route, watched);
    }

    static String lastPull(SourceInfo info) {
        SourceApi.LastPull last = info.lastPull();
        if (last == null) {
            return "None yet";
        }
        String made = last.runs() == 0 ? "nothing new" : Formats.count(last.runs(), "run");
        String more = last.comeBackAt() == null ? "" : " so far";
        String failed = last.runs() == 0 ? "failed" : "failed after " + made;
        return Formats.time(last.endedAt()) + ", " + (last.error() == null ? made + more : failed);
    }

    static String nextPull(SourceInfo info) {
        if (info.pulling()) {
            return "Pulling now…";
        }
        return info.nextPull() == null ? "None while the pipeline is inactive" : Formats.fullTime(info.nextPull());
    }

    void pullNow(SourceInfo info) {
        var request = new SourceApi.PullRequest(info.pipeline(), info.id());
        submission.send(workspace.request(SourceApi.PULL, request), "The pull did not start", _ -> sources.refresh());
    }

    void showRuns(SourceInfo info) {
        workspace.navigator().go(Place.of(Section.FILES, info.pipeline()));
    }

    void setCursor(SourceInfo info) {
        String help =
                "The next pull starts at this value of the cursor column, and fetches the rows from there on again. Leave it empty to fetch all rows again. A target without key fields then gets them twice.";
        workspace.ask(
                new TextPrompt(
                        "Set the cursor of " + info.id(),
                        "Cursor",
                        Objects.toString(info.cursor(), ""),
                        help,
                        "Set cursor"),
                text -> workspace.request(
                        SourceApi.SET_CURSOR,
                        new SourceApi.NewCursor(info.pipeline(), info.id(), text.isEmpty() ? null : text)),
                _ -> sources.refresh());
    }

    private static Optional<String> error(SourceInfo info) {
        return Optional.ofNullable(info.lastPull()).map(SourceApi.LastPull::error);
    }

    private JsonNode published(GraphElement.Source source) {
        return draft.live().map(live -> live.definition().at(source.pointer())).orElse(MissingNode.getInstance());
    }

    private void watch() {
        PipelineRef wanted = draft.live()
                .filter(live -> !live.definition().path(PipelineSource.KEY).isEmpty())
                .map(live -> live.summary().pipeline())
                .orElse(null);
        if (wanted == null) {
            sources.clear();
        } else if (wanted.equals(watched)) {
            sources.refresh();
        } else {
            sources.load(
                    workspace.request(SourceApi.LIST, new SourceApi.Scope(null, wanted), SourceApi.Sources::sources));
        }
        watched = wanted;
        changed();
    }
}
