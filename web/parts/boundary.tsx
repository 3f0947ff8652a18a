import { Component, type ReactNode } from "react";
import { Problem } from "./loaded.js";

type Props = { place: string; children: ReactNode };
type State = { place: string; error: string | null };

/** An error boundary: a damaged run file breaks only the view that reads it, not the page. */
export class Boundary extends Component<Props, State> {
  override state: State = { place: this.props.place, error: null };

  static getDerivedStateFromError(error: Error): Partial<State> {
    return { error: error.message };
  }

  static getDerivedStateFromProps({ place }: Props, state: State): State | null {
    return place === state.place ? null : { place, error: null };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (error === null) return this.props.children;
    return <Problem text={`This view can't be drawn: ${error}`} />;
  }
}
