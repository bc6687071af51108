package dev.sluice.runtime.failure;

import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.name.PipelineIds;

/**
 * One pipeline's part of the bucket and of the index. Sluice need not know the pipeline.
 *
 * @param key what the index calls it
 */
record Shelf(PipelineIds ids, String key) {
    static Shelf of(PipelineIds ids) {
        return new Shelf(ids, ShortIds.of(folder(ids)));
    }

    static Shelf of(FailureLog log) {
        return of(new PipelineIds(log.organisationId(), log.projectId(), log.pipelineId()));
    }

    String folder() {
        return folder(ids);
    }

    /** It begins with a letter, so that no spreadsheet takes it for a number. */
    String dossierId(String messageId) {
        return "f" + ShortIds.of(key + messageId);
    }

    private static String folder(PipelineIds ids) {
        return ids.organisationId() + "/" + ids.projectId() + "/" + ids.pipelineId();
    }
}
