package dev.sluice.runtime.source.pull;

import dev.sluice.domain.api.ConnectorApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.source.PipelineSource;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.runtime.catalog.connector.ConnectorRestrictions;
import dev.sluice.runtime.catalog.connector.ConnectorStore;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.spi.PullException;
import java.util.List;
import java.util.Map;

/** The routes that test, browse and sample a source, which need not be saved. They store nothing. */
record SourceTrials(Tenants tenants, ConnectorStore connectors, PullDrivers drivers) {
    @FunctionalInterface
    private interface Trial<T> {
        T run(Connector connector) throws PullException, InterruptedException;
    }

    void addTo(Routes routes) {
        routes.serve(SourceApi.TEST, trial -> {
            PipelineSource source = parse(trial);
            return new ConnectorApi.Findings(with(
                    trial.project(),
                    source.connector(),
                    connector -> drivers.check(source.connector(), connector, List.of(source))));
        });
        routes.serve(SourceApi.SAMPLE, trial -> {
            PipelineSource source = parse(trial);
            return with(trial.project(), source.connector(), connector -> drivers.sample(connector, source));
        });
        routes.serve(
                SourceApi.BROWSE,
                asked -> with(
                        asked.project(),
                        asked.name(),
                        connector -> drivers.browse(asked.name(), connector, asked.path())));
    }

    private PipelineSource parse(SourceApi.SourceTrial trial) {
        Map<String, ConnectorType> types = ConnectorType.withBuiltIn(
                connectors.types(tenants.require(trial.project()).id()));
        return Spec.read(trial.definition(), "The source", spec -> PipelineSource.parse(spec, types))
                .orElseThrow();
    }

    private <T> T with(ProjectRef project, String name, Trial<T> trial) {
        Connector connector = connectors
                .find(tenants.require(project).id(), name)
                .orElseThrow(
                        () -> ApiException.notFound(project + " has no connector " + Values.truncate(name, 80) + "."));
        if (!PipelineSource.canUse(connector.type())) {
            throw ApiException.invalid("Nothing can be fetched from the connector " + name + ". Choose another.");
        }
        ConnectorRestrictions.checkTrial(connector.type());
        try {
            return trial.run(connector);
        } catch (PullException e) {
            throw ApiException.invalid(String.valueOf(e.getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ApiException(ErrorCode.SERVICE_ERROR, "The runtime is stopping.");
        }
    }
}
