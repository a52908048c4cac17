/** The set checker cannot decide this model. That says nothing about the model: the explicit search goes on. */
export class StandAside {
  constructor(readonly reason: string) {}
}
