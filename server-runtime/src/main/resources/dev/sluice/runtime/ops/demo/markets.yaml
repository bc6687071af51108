organisation: acme
project: {code: markets, name: Markets (sample)}
pipelines:
  - pipelineCode: stock_price
    pipelineName: Stock prices
    schema:
      fields:
        - {name: symbol, type: string, required: true}
        - {name: date, type: date, required: true}
        - {name: open, type: decimal, min: 0}
        - {name: close, type: decimal, min: 0}
        - {name: volume, type: int, min: 0}
    startNodeId: route
    nodes:
      route:
        type: condition-branching
        filters:
          high: {filter: {check: {key: $.close, operator: gt, value: 1000}}, next: [flag]}
          all: {next: [store]}
      flag:
        type: transformation
        transformation_fn: Transformation.JSON.add_key
        transformation_params: {key: $.review.level, value: high}
        next: [review]
      store: {type: end, target_id: prices}
      review: {type: end, target_id: reviews}
    targets:
      prices: {connector: local-mongodb, collection: prices, keyFields: [symbol, date]}
      reviews: {connector: local-mongodb, collection: price_reviews, includeMetadata: true}

  - pipelineCode: trades
    pipelineName: Trades
    schema:
      fields:
        - {name: tradeId, type: string, required: true}
        - {name: symbol, type: string, required: true}
        - {name: side, type: string, required: true, oneOf: [buy, sell]}
        - {name: quantity, type: int, required: true, min: 1}
        - {name: price, type: decimal, min: 0}
        - {name: executedAt, type: timestamp}
    startNodeId: route
    nodes:
      route:
        type: condition-branching
        filters:
          live: {filter: {check: {key: $.account.type, operator: ne, value: test}}, next: [anonymise]}
      anonymise:
        type: transformation
        transformation_fn: Transformation.JSON.remove_key
        transformation_params: {key: $.account.number}
        next: [store]
      store: {type: end, target_id: trades}
    targets:
      trades: {connector: local-mongodb, collection: trades}

  - pipelineCode: fx_rates
    pipelineName: Exchange rates
    schema:
      fields:
        - {name: date, type: date, required: true}
        - {name: currency, type: string, required: true, pattern: "[A-Z]{3}"}
        - {name: perEuro, type: decimal, required: true, min: 0}
    startNodeId: store
    nodes:
      store: {type: end, target_id: rates}
    targets:
      rates: {connector: local-mongodb, collection: fx_rates, keyFields: [date, currency]}

  - pipelineCode: instruments
    pipelineName: Instruments
    startNodeId: store
    nodes:
      store: {type: end, target_id: instruments}
    targets:
      instruments: {connector: local-mongodb, collection: instruments, keyFields: [symbol]}
