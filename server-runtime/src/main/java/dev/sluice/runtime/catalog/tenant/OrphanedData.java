package dev.sluice.runtime.catalog.tenant;

import dev.sluice.domain.model.name.ProjectRef;
import java.util.List;

/** Looks for what lies under a code and outlives its owner. It may be slow, and throws while a store is down. */
public interface OrphanedData {
    /** Whether a folder of the raw bucket holds objects. The names lead down from the top, and match in any case. */
    boolean inRawFolder(String... names);

    /** What a new project of this name would take over, each as a phrase such as "the files in acme/markets/". */
    List<String> describe(ProjectRef project);
}
