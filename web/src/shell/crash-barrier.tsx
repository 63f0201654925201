import { Component, type ReactNode } from 'react';
import { Failure } from '../components/notices';

/** Keeps a fault in drawing one screen from blanking the whole page. React offers this only to classes. */
export class CrashBarrier extends Component<{ children: ReactNode }> {
  override state = { hasCrashed: false };

  static getDerivedStateFromError = () => ({ hasCrashed: true });

  override render() {
    if (!this.state.hasCrashed) return this.props.children;
    return (
      <Failure problem="This screen could not be drawn. Nothing is lost: reload the page, or open another screen." />
    );
  }
}
