package dev.sluice.runtime.work;

import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.schedule.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes sure that stored work has a running workflow. Work is stored first and launched afterwards, so it can be accepted
 * while Temporal is down, and a crash or a lost workflow only delays it. Thread-safe.
 */
public final class WorkflowLauncher {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowLauncher.class);
    private static final Duration SCAN_INTERVAL = Duration.ofSeconds(5);
    /** After this a workflow is started again, which joins it, or replaces it if someone has ended it in Temporal. */
    private static final Duration ASSUME_RUNNING_FOR = Duration.ofSeconds(10);

    private final Workflows workflows;
    private final StoredWork work;
    private final Set<String> duePipelines = ConcurrentHashMap.newKeySet();
    private final Map<String, Instant> started = new ConcurrentHashMap<>();
    private final Scheduler.Task launch;
    private final Scheduler.Task scan;

    /** One kind of work. Any number of processes may ask at once. */
    public interface StoredWork {
        /** The ids of the pipelines that have work of this kind. */
        List<String> scan();

        /** The workflows that should be running now, including those that already are. */
        List<Workflows.Start> due(LivePipeline pipeline);
    }

    /** Begins at once, and ends with the scheduler. {@code name} is a plural for the log, such as "file runs". */
    public WorkflowLauncher(String name, Workflows workflows, StoredWork work) {
        this.workflows = workflows;
        this.work = work;
        launch = workflows.scheduler().every("launch " + name, SCAN_INTERVAL, this::launchDue);
        scan = workflows.scheduler().every("look for " + name, SCAN_INTERVAL, this::scanAll);
    }

    /** Looks at every pipeline. Returns at once. */
    public void wake() {
        scan.wake();
    }

    /** For when one pipeline has new work, or room for more. Returns at once. */
    public void wake(String pipelineId) {
        duePipelines.add(pipelineId);
        launch.wake();
    }

    private void scanAll() {
        started.values().removeIf(at -> at.plus(ASSUME_RUNNING_FOR).isBefore(Instant.now()));
        work.scan().forEach(this::wake);
    }

    private void launchDue() {
        List<String> due = List.copyOf(duePipelines);
        due.forEach(duePipelines::remove);
        if (!due.isEmpty()) {
            workflows.pipelines().refresh();
        }
        for (String id : due) {
            try {
                workflows.pipelines().byId(id).ifPresent(this::launch);
            } catch (RuntimeException e) {
                LOG.warn("The work of the pipeline {} waits to be launched: {}", id, e.toString());
            }
        }
    }

    private void launch(LivePipeline pipeline) {
        for (Workflows.Start start : work.due(pipeline)) {
            if (started.putIfAbsent(start.id(), Instant.now()) == null) {
                workflows.scheduler().after("start " + start.id(), Duration.ZERO, () -> start(pipeline, start));
            }
        }
    }

    private void start(LivePipeline pipeline, Workflows.Start start) {
        try {
            workflows.start(pipeline, start);
        } catch (RuntimeException e) {
            started.remove(start.id());
            throw e;
        }
    }
}
