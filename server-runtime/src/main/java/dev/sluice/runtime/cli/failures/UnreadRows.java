package dev.sluice.runtime.cli.failures;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.runtime.cli.terminal.Terminal;
import org.jspecify.annotations.Nullable;

/** Says which runs are held, as their unread rows are no failures and would otherwise go unnoticed. */
final class UnreadRows {
    private UnreadRows() {}

    /** {@code pipeline} is its codes, or null for all pipelines. One that is named by its ids has no runs to tell of. */
    static void tell(Terminal terminal, @Nullable String pipeline) {
        try {
            RunApi.Query held = RunApi.Query.held(pipeline == null ? null : PipelineRef.parse(pipeline));
            terminal.api()
                    .call(RunApi.LIST, held)
                    .runs()
                    .forEach(run -> terminal.say(
                            Terminal.printable(run.describeUnread()) + " See: sluice runs show " + run.runId()));
        } catch (ApiException | IllegalArgumentException e) {
            if (e instanceof ApiException refusal && refusal.code() == ErrorCode.SERVICE_ERROR) {
                throw e;
            }
        }
    }
}
