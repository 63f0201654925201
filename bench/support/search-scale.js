export const measureScale=()=>{}
