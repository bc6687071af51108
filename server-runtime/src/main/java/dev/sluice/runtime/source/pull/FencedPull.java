package dev.sluice.runtime.source.pull;

import com.mongodb.client.ClientSession;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.raw.PulledKeys;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.run.GivenOptions;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunRequest;
import dev.sluice.runtime.source.spi.Pull;
import dev.sluice.runtime.source.spi.PullException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** The {@link Pull} that a driver gets. Its {@link PullAttempt} watches it from another thread. */
final class FencedPull implements Pull {
    private final PullServices services;
    private final LiveSource source;
    private final PullState state;
    private final List<PulledObjects.Directory> directories = new ArrayList<>();
    private final Set<String> namesInDirectory = new HashSet<>();
    private final Set<String> uncommittedKeys = new HashSet<>();
    private final AtomicBoolean progressed = new AtomicBoolean();
    private @Nullable String cursor;
    private boolean cursorWasSet;
    private Instant lastArrival;
    private volatile @Nullable Instant comeBackAt;
    private volatile boolean stopped;

    FencedPull(PullServices services, LiveSource source, PullState state) {
        this.services = services;
        this.source = source;
        this.state = state;
        this.cursor = state.cursor();
        this.cursorWasSet = state.cursorWasSet();
        this.lastArrival = state.lastArrival();
    }

    @Override
    public String key() {
        return state.key();
    }

    @Override
    public String connector() {
        return source.definition().connector();
    }

    @Override
    public @Nullable String cursor() {
        return cursor;
    }

    @Override
    public boolean cursorWasSet() {
        return cursorWasSet;
    }

    @Override
    public Stored store(String name, FileOptions options, Content content) throws PullException, InterruptedException {
        noteProgress();
        String key = newKey(name);
        uncommittedKeys.add(key);
        ObjectUpload upload = services.objects().upload(key, this::noteProgress, services.disk()::require);
        try {
            content.writeTo(upload);
            return new Stored(upload.finish(), name, options);
        } catch (IOException e) {
            throw new PullException(name + " could not be read to its end, so none of it was taken ("
                    + e.getClass().getSimpleName() + "). Check that " + connector() + " can be reached.");
        } finally {
            upload.abortIfUnfinished();
        }
    }

    @Override
    public void commit(List<Stored> objects, @Nullable String newCursor, Consumer<ClientSession> progress) {
        noteProgress();
        List<RunRequest> requests = objects.stream().map(this::request).toList();
        services.mongo().transaction(session -> {
            services.store().commit(session, state, requests.size(), newCursor, lastArrival);
            services.admission().createPulled(session, requests);
            progress.accept(session);
            return true;
        });
        cursor = newCursor;
        cursorWasSet = false;
        objects.forEach(stored -> uncommittedKeys.remove(stored.object().key()));
        if (!objects.isEmpty()) {
            services.admission().queued().accept(source.pipeline().id());
        }
    }

    @Override
    public boolean targetsHaveKeys() {
        return source.pipeline().pipeline().targetsHaveKeys();
    }

    @Override
    public void comeBackIn(Duration delay) {
        Instant time = Instant.now().plus(delay);
        Instant earlier = comeBackAt;
        comeBackAt = earlier == null ? time : ObjectUtils.min(earlier, time);
    }

    @Nullable
    Instant comeBackAt() {
        return comeBackAt;
    }

    /** Whether the driver has written or committed anything since the last call. */
    boolean hasProgressed() {
        return progressed.getAndSet(false);
    }

    /** Makes the driver's next write throw, in case it takes no notice of an interrupt. */
    void stop() {
        stopped = true;
    }

    /** Deletes what was not committed. The driver must have returned, and the fence moved. */
    void clearUp() {
        Set<String> untidy = uncommittedKeys.stream().map(RawKeys::folder).collect(Collectors.toSet());
        for (PulledObjects.Directory directory : directories) {
            if (untidy.contains(directory.path())) {
                services.objects().clear(directory);
            } else {
                services.objects().keep(directory);
            }
        }
    }

    @Override
    public void noteProgress() {
        if (stopped) {
            throw new CancellationException("The pull was stopped.");
        }
        progressed.lazySet(true);
    }

    /** No key is written twice, as the bucket may keep no versions. */
    private String newKey(String name) {
        String fileName = PulledKeys.fileName(name);
        if (directories.isEmpty() || namesInDirectory.contains(fileName.toLowerCase(Locale.ROOT))) {
            directories.add(services.objects().newDirectory(source, state));
            namesInDirectory.clear();
        }
        namesInDirectory.add(fileName.toLowerCase(Locale.ROOT));
        return directories.getLast().path() + fileName;
    }

    /** An object's time orders its run in the queue, and its rows in a target with keys. So no two get the same. */
    private RunRequest request(Stored stored) {
        lastArrival = ObjectUtils.max(Instant.now().truncatedTo(ChronoUnit.MILLIS), lastArrival.plusMillis(1));
        ObjectVersion written = stored.object();
        var object = new ObjectVersion(written.key(), written.versionId(), written.etag(), written.size(), lastArrival);
        return new RunRequest(
                new Run.Origin(object, source.pipeline().id(), null, source.id()),
                stored.name(),
                source.pipeline(),
                List.of(),
                new GivenOptions(stored.options(), FileOptions.DETECT, null, null),
                new RunRequest.SingleFile(object));
    }
}
